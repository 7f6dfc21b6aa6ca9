#include "view_layout.hpp"

namespace cullis::cull {
namespace {

Error check(const ViewLimits& limits) {
    const auto [shorter, longer] = std::minmax(limits.extent.width, limits.extent.height);
    if (shorter == 0 || longer > max_extent) return Error::bad_extent;
    if (limits.slots > max_slots) return Error::too_many_slots;
    return limits.placed_meshlets > max_placed_meshlets ? Error::too_many_meshlets : Error::ok;
}

void divide_memory(ViewLayout& layout, const Config& config, const ViewLimits& limits) {
    const auto take = [&](VkDeviceSize count, VkDeviceSize element_size = sizeof(uint32_t)) {
        constexpr VkDeviceSize cache_line = 128;
        const ViewLayout::Part part{layout.size, count * element_size};
        layout.size += (part.size + cache_line - 1) / cache_line * cache_line;
        return part;
    };
    const VkDeviceSize groups = block_grid(layout.candidates).height;
    const VkDeviceSize numbering_groups = block_grid(limits.slots + 1).height;
    const uint32_t listed = layout.bin_starts[config.bin_count];
    const bool filters = config.output == Output::packed_indices && config.level == Level::full;
    const uint32_t texels = pyramid_level_start(limits.extent, pyramid_level_count(limits.extent));

    layout.setup = take(1, sizeof(Setup));
    layout.result = take(1, sizeof(FrameResult));
    for (const size_t phase : {1, 0}) {
        layout.list_groups[phase] = take(groups * config.bin_count + 1);
        layout.index_groups[phase] = take(groups);
    }
    layout.early_result = take(1, sizeof(FrameResult));
    layout.block_bounds = take(divide_up(limits.slots, block_size), sizeof(BlockBounds));
    layout.slot_states = take(limits.slots);
    // Tasks, of which each slot can add one; or a stamp for each block.
    const VkDeviceSize tasks = VkDeviceSize{layout.candidates} / numbers_per_task + limits.slots + 1;
    layout.in_hand = take(config.output == Output::unordered_records ? tasks : groups * blocks_per_group);
    layout.numbering_groups = take(numbering_groups);
    layout.block_sums = take(std::max(groups * config.bin_count, numbering_groups) * blocks_per_group);
    layout.first_numbers = take(config.has_meshlets() ? limits.slots + 1 : 0);
    layout.owners = take(config.has_meshlets() ? limits.placed_meshlets : 0);
    layout.kept_instances = take(limits.slots, sizeof(KeptInstance));
    // A count of draws is on the GPU but their offset is not, so each phase's have a place of their own.
    layout.list = config.has_meshlets() ? take(listed, sizeof(Record)) : take(listed, 2 * sizeof(Draw));
    layout.triangle_masks = take(filters ? layout.candidates : 0, sizeof(uvec4));
    layout.first_triangles = take(config.output == Output::packed_indices ? layout.candidates : 0);
    layout.pyramid = take(config.tests_occlusion() ? texels : 0);
}

}  // namespace

Result<ViewLayout> ViewLayout::create(const Config& config, const ViewLimits& limits) {
    if (const Error error = check(limits); error != Error::ok) return error;

    ViewLayout layout{.candidates = config.has_meshlets() ? limits.placed_meshlets : limits.slots};
    const uint32_t most = config.has_meshlets() ? layout.candidates : std::min(layout.candidates, config.max_draws);
    for (uint32_t bin = 0; bin < config.bin_count; ++bin) {
        const uint32_t wanted = limits.bin_capacities[bin];
        layout.bin_starts[bin + 1] = layout.bin_starts[bin] + (wanted == 0 ? most : std::min(wanted, most));
    }
    if (layout.bin_starts[config.bin_count] > max_records) return Error::too_many_records;
    divide_memory(layout, config, limits);
    return layout;
}

}  // namespace cullis::cull
