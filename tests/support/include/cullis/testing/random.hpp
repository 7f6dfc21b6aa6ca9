#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <random>

namespace cullis::testing {

/// The same numbers with every standard library.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    uint32_t below(size_t end) { return static_cast<uint32_t>(engine_() % end); }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
    /// Each order of magnitude is as likely as the next.
    double magnitude(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    bool one_in(uint32_t times) { return below(times) == 0; }

    template <typename Value>
    Value one_of(std::initializer_list<Value> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::mt19937 engine_;
};

}  // namespace cullis::testing
