#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "cullis/cull/culler.hpp"
#include "passes.h"

namespace cullis::cull {

/// What a culler was made with, as far as its views depend on it.
struct Config {
    Output output;
    Level level;
    uint32_t bin_count;
    uint32_t sub_pixel_bits;
    /// The fractional bits of a pixel that the device keeps of a viewport's bounds, which may be none.
    uint32_t viewport_bits;
    /// The most draws that one indirect call may make.
    uint32_t max_draws;

    bool has_meshlets() const { return output != Output::draws; }
    bool tests_occlusion() const { return level >= Level::instances; }
};

constexpr uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

/// The workgroups for so many items: at least one, so that an empty scene is no special case.
constexpr VkExtent2D block_grid(uint32_t items) {
    const uint32_t blocks = std::max(divide_up(items, block_size), 1U);
    return {std::min(blocks, blocks_per_group), divide_up(blocks, blocks_per_group)};
}

/// A texel of level L stands for an aligned square of 2^(L+1) pixels a side. Sizes round up, so no pixel is lost.
constexpr VkExtent2D pyramid_level_extent(VkExtent2D image, uint32_t level) {
    return {divide_up(image.width, 2U << level), divide_up(image.height, 2U << level)};
}

/// The levels go down to one texel, and are never fewer than a workgroup builds.
constexpr uint32_t pyramid_level_count(VkExtent2D image) {
    return static_cast<uint32_t>(std::bit_width(std::max({image.width, image.height, 1U << pyramid_tile_levels}) - 1));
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

/// How a view's memory is divided.
struct ViewLayout {
    struct Part {
        VkDeviceSize offset = 0;
        VkDeviceSize size = 0;

        VkDeviceSize end() const { return offset + size; }
    };

    static Result<ViewLayout> create(const Config& config, const ViewLimits& limits);

    uint32_t bin_capacity(uint32_t bin) const { return bin_starts[bin + 1] - bin_starts[bin]; }

    /// What the list is chosen from: slots for draws, and otherwise placed meshlets.
    uint32_t candidates = 0;
    std::array<uint32_t, max_bins + 1> bin_starts{};

    Part setup;
    /// Each phase's scans have group sums of their own. Phase one zeroes the result and phase two's, which follow it,
    /// and phase two zeroes phase one's.
    Part result;
    std::array<Part, 2> list_groups, index_groups;
    /// Before the first frame these are zeroed, as one run with phase one's group sums.
    Part early_result, block_bounds, slot_states, in_hand;
    /// Zeroed before each numbering.
    Part numbering_groups;
    Part block_sums, first_numbers, owners, kept_instances, list, triangle_masks, first_triangles, pyramid;
    VkDeviceSize size = 0;
};

}  // namespace cullis::cull
