// Lists the meshlets that a phase draws, as records: bin after bin, and in slot order within each. A lane a placed
// meshlet. It is one scan over every bin's blocks, laid end to end.
#version 460

#include "bits.glsl"
#include "scan.glsl"
#include "tallies.glsl"

#define phase_result frame.result.at[0].phases[phase]

const uint all_bins = 0xFFFFFFFFu >> (32 - bin_count);

/// The bins, a bit each, in which this phase lists an instance's meshlets.
uint bins_to_list(uint slot) {
    uint listed_in_phase_one = load_bit(ConstUints(frame.kept_bits), slot) ? occluding_bins : 0;
    if (phase == phase_one) return listed_in_phase_one;
    return load_bit(ConstUints(frame.visibility_bits), slot) ? all_bins & ~listed_in_phase_one : 0;
}

/// The bin in which this phase lists a placed meshlet, with its record; or `none`.
uint choose(uint number, out Record record) {
    if (number >= numbered_meshlets()) return none;
    uint slot = frame.owners.at[number];
    uint bins = bins_to_list(slot);
    if (bins == 0) return none;

    record = record_of(number, slot, KeptInstances(frame.kept_instances), Meshlets(frame.meshlets));
    uint bin = bin_count == 1 ? 0 : min(frame.material_bins.at[record.material], bin_count - 1);
    return (bins >> bin & 1) != 0 ? bin : none;
}

uint block_in_bin(uint bin) {
    return bin * block_count() + block_index();
}

// ---- The first dispatch

shared uint records_in_bin[max_bins];

void sum_block() {
    uint lane = lane_in_block();
    if (lane < bin_count) records_in_bin[lane] = 0;
    barrier();

    Record record;
    uint own_bin = choose(item_index(), record);
    for (uint bin = 0; bin < bin_count; ++bin) {
        uint count = subgroupBallotBitCount(subgroupBallot(own_bin == bin));
        if (gl_SubgroupInvocationID == 0 && count != 0) atomicAdd(records_in_bin[bin], count);
    }
    barrier();

    if (lane < bin_count) publish_block_sum(block_in_bin(lane), records_in_bin[lane]);
}

// ---- The second dispatch

uint first_record_of_phase() {
    return phase == phase_one ? 0 : frame.result.at[0].phases[phase_one].records.count;
}

/// The records from `first` to `end` that have room.
Range fitting(uint first, uint end) {
    first = min(first, frame.record_limit);
    return Range(first, min(end, frame.record_limit) - first);
}

void write_ranges() {
    uint phase_first = first_record_of_phase();
    uint first = phase_first;
    for (uint bin = 0; bin < bin_count; ++bin) {
        uint end = phase_first + sum_before_block((bin + 1) * block_count());
        if (lane_in_block() == 0) phase_result.bins[bin] = fitting(first, end);
        first = end;
    }
    if (lane_in_block() == 0) phase_result.records = fitting(phase_first, first);
}

/// The bins, a bit each, that have records in this block. Most blocks of a large scene have none.
uint bins_in_block() {
    uint bins = 0;
    for (uint bin = 0; bin < bin_count; ++bin) bins |= uint(pass.sums.blocks.at[block_in_bin(bin)] != 0) << bin;
    return bins;
}

/// Adds up what the lanes drew. One sum carries both counts: a block's triangles are fewer than 2^16.
void tally_drawn(bool drawn, Record record) {
    uint counts = 0;
    if (drawn) {
        counts = triangle_count(frame.meshlets.at[record.meshlet]);
        counts |= uint(first_to_tally(record.slot, tallied_as_drawn)) << 16;
    }
    uvec2 instances_and_triangles = split(scan_workgroup(counts).total);
    if (lane_in_block() == 0) {
        atomicAdd(phase_result.instances_drawn, instances_and_triangles.x);
        atomicAdd(phase_result.triangles_drawn, instances_and_triangles.y);
    }
}

void write_block() {
    uint bins = bins_in_block();
    if (bins == 0) return;

    Record record;
    uint own_bin = choose(item_index(), record);
    uint index = none;
    for (; bins != 0; bins &= bins - 1) {
        uint bin = findLSB(bins);
        uint before = sum_before_block(block_in_bin(bin)) + scan_workgroup(uint(own_bin == bin)).before;
        if (own_bin == bin) index = first_record_of_phase() + before;
    }

    bool fits = index < frame.record_limit;
    if (fits) {
        frame.records.at[index] = record;
    } else if (own_bin != none && first_to_tally(record.slot, tallied_as_overflowed)) {
        atomicAdd(frame.result.at[0].instances_overflowed, 1);
    }
    tally_drawn(fits, record);
}

void main() {
    if (writes) {
        if (block_index() == 0) write_ranges();
        write_block();
    } else {
        sum_block();
    }
}
