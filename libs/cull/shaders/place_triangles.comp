// Gives each record's triangles their place in the index memory, and writes each bin's draw: a scan of triangle
// counts, with a lane a record.
#version 460

#include "packed.glsl"
#include "scan.glsl"
#include "tallies.glsl"

/// The whole subgroup calls it.
void add_to_draws(Item item, uint first_triangle, uint triangles) {
    if (item.starts_bin) {
        phase_result.packed_draws[item.bin].first_index = 3 * min(first_triangle, setup.packed_triangle_limit);
        phase_result.packed_draws[item.bin].instance_count = 1;
    }
    for (uint bin = 0; bin < bin_count; ++bin) {
        uint sum = subgroupAdd(item.bin == bin ? triangles : 0);
        if (gl_SubgroupInvocationID == 0 && sum != 0) atomicAdd(phase_result.packed_draws[bin].index_count, 3 * sum);
    }
}

void main() {
    // Every later block is past the last record too, so none reads this one's sum.
    if (item_at(block_index() * block_size).bin == none) return;

    Item item = item_at(item_index());
    uint triangles = item.bin == none ? 0 : count_of(mask_at(item_index(), setup.list.at[item.index]));
    Scanned in_block = scan_workgroup(triangles);
    if (!writes) {
        if (lane_in_block() != 0) return;
        publish_block_sum(0, in_block.total);
        atomicAdd(phase_result.triangles_wanted, in_block.total);
        return;
    }

    // Phase two follows all that phase one wanted, so once one record has no room, no later one has.
    uint before_phase = phase == phase_one ? 0 : frame_result.phases[phase_one].triangles_wanted;
    uint first_triangle = before_phase + sum_before_block(0) + in_block.before;
    uint slot = item.bin == none ? 0 : setup.list.at[item.index].slot;
    if (triangles > 0 && first_triangle + triangles > setup.packed_triangle_limit) {
        tally_overflowed(slot);
        triangles = 0;
    }
    if (item.bin != none) setup.first_triangles.at[item_index()] = triangles > 0 ? first_triangle : none;
    add_to_draws(item, first_triangle, triangles);
    tally_drawn(starts_instance(slot, triangles), triangles);
}
