#include "cullis/cull/view.hpp"

#include "sizes.hpp"

namespace cullis::cull {

View::Parts::Parts(const ViewLimits& limits, uint32_t bins) : bin_count(bins) {
    const auto take = [this](VkDeviceSize count, VkDeviceSize element_size) {
        constexpr VkDeviceSize cache_line = 128;
        const Part part{size, count * element_size};
        size += (part.size + cache_line - 1) / cache_line * cache_line;
        return part;
    };
    const ScanSizes scans(limits, bin_count);
    const uint32_t words_of_slot_bits = group_count(limits.slots) * blocks_per_group * block_size / 32;

    frame = take(1, sizeof(Frame));
    result = take(1, sizeof(FrameResult));
    groups = take(scans.groups(), sizeof(uint32_t));
    visibility_bits = take(words_of_slot_bits, sizeof(uint32_t));
    blocks = take(scans.blocks(), sizeof(uint32_t));
    first_numbers = take(limits.slots + 1, sizeof(uint32_t));
    owners = take(limits.placed_meshlets, sizeof(uint32_t));
    kept_bits = take(words_of_slot_bits, sizeof(uint32_t));
    kept_instances = take(limits.slots, sizeof(KeptInstance));
    records = take(std::min(limits.records, limits.placed_meshlets), sizeof(Record));
    pyramid = take(pyramid_level_start(limits.extent, pyramid_level_count(limits.extent)), sizeof(float));
}

}  // namespace cullis::cull
