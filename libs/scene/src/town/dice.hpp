#pragma once

#include <cstdint>
#include <random>

namespace cullis::scene::town {

/// Makes random choices, and the same ones on every run.
///
/// They are the same everywhere only if they are made in a fixed order, and C++ leaves the order of operands
/// and of arguments open: so no operator or call may have two that choose. The standard distributions are avoided
/// likewise.
// NOLINTNEXTLINE(bugprone-random-generator-seed): the town must not vary.
class Dice {
public:
    uint32_t below(uint32_t count) { return static_cast<uint32_t>(random_() % count); }

    float between(float low, float high) {
        constexpr uint32_t steps = 1U << 16U;
        return low + (high - low) * (static_cast<float>(below(steps)) / steps);
    }

    bool chance(float probability) { return between(0, 1) < probability; }

private:
    std::mt19937 random_;
};

}  // namespace cullis::scene::town
