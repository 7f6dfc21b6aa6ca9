#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "cullis/cull/view.hpp"
#include "passes.h"

namespace cullis::cull {

constexpr uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

/// The groups that hold so many items: at least one, so that an empty scene is no special case.
constexpr uint32_t group_count(uint32_t items) {
    return std::max(divide_up(items, block_size * blocks_per_group), 1U);
}

/// A frame's three scans share their block sums, but each has group sums of its own, so that one clear serves all.
struct ScanSizes {
    constexpr ScanSizes(const ViewLimits& limits, uint32_t bin_count)
        : numbering_groups(group_count(limits.slots + 1)),
          phase_groups(group_count(limits.placed_meshlets) * bin_count) {}

    constexpr uint32_t first_group_of_phase(uint32_t phase) const { return numbering_groups + phase * phase_groups; }
    constexpr uint32_t groups() const { return first_group_of_phase(2); }
    constexpr uint32_t blocks() const { return std::max(numbering_groups, phase_groups) * blocks_per_group; }

    uint32_t numbering_groups;
    uint32_t phase_groups;
};

/// A texel of level L stands for an aligned square of 2^(L+1) pixels a side. Sizes round up, so no pixel is lost.
constexpr VkExtent2D pyramid_level_extent(VkExtent2D image, uint32_t level) {
    return {divide_up(image.width, 2U << level), divide_up(image.height, 2U << level)};
}

/// The levels go down to one texel.
constexpr uint32_t pyramid_level_count(VkExtent2D image) {
    return static_cast<uint32_t>(std::bit_width(std::max({image.width, image.height, 2U}) - 1));
}

/// Where a level starts, in texels. The level after the last gives the pyramid's size.
constexpr uint32_t pyramid_level_start(VkExtent2D image, uint32_t level) {
    uint32_t start = 0;
    for (uint32_t below = 0; below < level; ++below) {
        const VkExtent2D extent = pyramid_level_extent(image, below);
        start += extent.width * extent.height;
    }
    return start;
}

static_assert(pyramid_level_count({max_extent, max_extent}) == max_pyramid_levels);

}  // namespace cullis::cull
