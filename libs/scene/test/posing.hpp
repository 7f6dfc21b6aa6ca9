#pragma once

#include <numbers>
#include <vector>

#include "cullis/scene/pose.hpp"

namespace cullis::scene {

using Ids = std::vector<uint32_t>;

inline constexpr double half_root = std::numbers::sqrt2 / 2;
inline constexpr glm::dquat quarter_about_z(half_root, 0, 0, half_root);

inline Ids seek(Pose& pose, double time_s) {
    const std::span<const uint32_t> moved = pose.seek(time_s);
    return {moved.begin(), moved.end()};
}

}  // namespace cullis::scene
