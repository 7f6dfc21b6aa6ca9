// Gives each lane's item a place in its bin's part of the list: by a scan, in the items' order, or, for an unordered
// list, wherever an atomic puts its block.
#ifndef CULLIS_CULL_BINS_GLSL
#define CULLIS_CULL_BINS_GLSL

#include "scan.glsl"

bool occludes(uint bin) {
    return has(occluding_bins, 1u << bin);
}

/// A bin that the host does not have would drop its items silently.
uint held_to_bins(uint bin) {
    return min(bin, bin_count - 1);
}

uint bin_of(uint material) {
    return bin_count == 1 ? 0 : held_to_bins(setup.material_bins.at[material]);
}

/// Where this phase's items of a bin go, and how many have room.
Range room_in(uint bin) {
    Range room = Range(setup.bin_starts[bin], setup.bin_starts[bin + 1] - setup.bin_starts[bin]);
    if (output_form == output_draws) return Range(2 * room.first + phase * room.count, room.count);
    uint taken = phase == phase_one ? 0 : frame_result.phases[phase_one].bins[bin].count;
    return Range(room.first + taken, room.count - taken);
}

/// One block says where each bin starts. The counts are added up by all.
void write_bin_starts() {
    uint bin = lane_in_block();
    if (block_index() == 0 && bin < bin_count) phase_result.bins[bin].first = room_in(bin).first;
}

shared uint items_in_bin[max_bins];

/// A lane's items, which are all of one bin. A lane with none names the bin `none`.
struct Items {
    uint bin;
    uint count;
};

Items one_item(uint bin) {
    return Items(bin, 1);
}

/// Counts the block's items into `items_in_bin`, and gives each lane's first a rank in its bin, in no fixed order. The
/// whole workgroup calls it.
uint count_items(Items own) {
    if (lane_in_block() < bin_count) items_in_bin[lane_in_block()] = 0;
    barrier();

    uint rank = 0;
    for (uint bin = 0; bin < bin_count; ++bin) {
        uint count = own.bin == bin ? own.count : 0;
        uint before = subgroupExclusiveAdd(count);
        bool is_last = gl_SubgroupInvocationID == gl_SubgroupSize - 1;
        uint first = is_last && before + count != 0 ? atomicAdd(items_in_bin[bin], before + count) : 0;
        first = subgroupBroadcast(first, gl_SubgroupSize - 1);
        if (own.bin == bin) rank = first + before;
    }
    barrier();
    return rank;
}

/// The first dispatch of an ordered list. The whole workgroup calls it.
void sum_items(uint own_bin) {
    count_items(one_item(own_bin));
    if (lane_in_block() < bin_count) publish_block_sum(lane_in_block(), items_in_bin[lane_in_block()]);
}

/// The bins, a bit each, that the first dispatch found items for in this block.
uint bins_in_block() {
    uint bins = 0;
    for (uint bin = 0; bin < bin_count; ++bin) bins |= uint(pass.block_sums.at[block_sum_index(bin)] != 0) << bin;
    return bins;
}

/// Adds to a bin's count those of a block's items that have room.
void count_fitting(uint bin, uint first_rank, uint items) {
    uint room = room_in(bin).count;
    if (first_rank < room) atomicAdd(counted.phases[phase].bins[bin].count, min(items, room - first_rank));
}

uint rank_in_order(uint own_bin) {
    uint rank = 0;
    for (uint bins = bins_in_block(); bins != 0; bins &= bins - 1) {
        uint bin = findLSB(bins);
        uint first = sum_before_block(bin);
        Scanned in_block = scan_workgroup(uint(own_bin == bin));
        if (own_bin == bin) rank = first + in_block.before;
        if (lane_in_block() == 0) count_fitting(bin, first, in_block.total);
    }
    return rank;
}

shared uint first_ranks[max_bins];

uint rank_in_any_order(Items own) {
    uint rank = count_items(own);
    uint bin = lane_in_block();
    if (bin < bin_count && items_in_bin[bin] != 0) {
        first_ranks[bin] = atomicAdd(pass.group_sums.at[bin], items_in_bin[bin]);
        count_fitting(bin, first_ranks[bin], items_in_bin[bin]);
    }
    barrier();
    return own.bin == none ? 0 : first_ranks[own.bin] + rank;
}

/// The places in the list of those of a lane's items that have room. In an ordered list, a lane has at most one item.
/// The whole workgroup calls it.
Range place_items(Items own) {
    Range room = own.bin == none ? Range(0, 0) : room_in(own.bin);
    uint rank = is_ordered ? rank_in_order(own.bin) : rank_in_any_order(own);
    return Range(room.first + rank, rank < room.count ? min(own.count, room.count - rank) : 0);
}

#endif
