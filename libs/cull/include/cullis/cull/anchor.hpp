#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "cullis/cull/layout.h"

namespace cullis::cull {

/// The largest coordinate of a position: 2^30 - 1 anchors, so that any two anchors' difference fits 32 bits.
inline constexpr double max_coordinate = ((1 << 30) - 1) * double{anchor_spacing};

/// A position as the GPU holds it.
struct Anchored {
    ivec3 anchor;
    vec3 offset;
};

/// Splits a position at its nearest anchor. Gives nothing if a coordinate is past `max_coordinate` or not a number.
inline std::optional<Anchored> anchored(const std::array<double, 3>& position) {
    // It is made in place: to copy it just after writing it, field by field, stalls for longer than all the rest takes.
    std::optional<Anchored> result;
    for (const double coordinate : position) {
        if (!(std::abs(coordinate) <= max_coordinate)) return result;
    }
    result = Anchored{};
    for (size_t axis = 0; axis < 3; ++axis) {
        const double anchor = std::floor(position[axis] / anchor_spacing + 0.5);
        result->anchor[axis] = static_cast<int32_t>(anchor);
        result->offset[axis] = static_cast<float>(position[axis] - anchor * anchor_spacing);
    }
    return result;
}

}  // namespace cullis::cull
