// An exclusive scan over millions of items in two dispatches, in which no workgroup waits for another.
//
// In the first, each block publishes its sum, and adds it to its group's; the order of those additions cannot change
// the result. In the second, a block's start is the sum of the groups before its own and of the blocks before it in
// its group, which one workgroup adds up in a step or a few. Sums saturate, so that no excess can pass for a fit.
// Several scans of the same items, one for each bin, can run side by side.
#include "block.glsl"

const uint saturated = 0xFFFFFFFFu;

/// No limit is higher, so a block's sum may stop here, which keeps its group's within 32 bits.
const uint max_block_sum = max_placed_meshlets + 1;

uint add_saturating(uint a, uint b) {
    return a + min(b, saturated - a);
}

// Subgroup additions wrap. Split into halves of 16 bits, a workgroup's values cannot.
uvec2 split(uint value) {
    return uvec2(value >> 16, value & 0xFFFF);
}

uint join(uvec2 halves) {
    uint high = halves.x + (halves.y >> 16);
    return high > 0xFFFF ? saturated : high << 16 | halves.y & 0xFFFF;
}

struct Scanned {
    /// The sum of the lanes before this one.
    uint before;
    uint total;
};

shared uvec2 subgroup_sums[max_subgroups];

/// The whole workgroup calls it.
Scanned scan_workgroup(uint value) {
    uvec2 halves = split(value);
    uvec2 before = subgroupExclusiveAdd(halves);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_sums[gl_SubgroupID] = before + halves;
    barrier();

    uvec2 total = uvec2(0);
    for (uint subgroup = 0; subgroup < gl_NumSubgroups; ++subgroup) {
        if (subgroup == gl_SubgroupID) before += total;
        total += subgroup_sums[subgroup];
    }
    barrier();
    return Scanned(join(before), join(total));
}

uint first_group_of(uint bin) {
    return bin * gl_NumWorkGroups.y;
}

uint block_sum_index(uint bin) {
    return first_group_of(bin) * blocks_per_group + block_index();
}

/// One lane of each block calls it for each bin, in the first dispatch.
void publish_block_sum(uint bin, uint sum) {
    sum = min(sum, max_block_sum);
    pass.block_sums.at[block_sum_index(bin)] = sum;
    if (sum != 0) atomicAdd(pass.group_sums.at[first_group_of(bin) + gl_WorkGroupID.y], sum);
}

/// The sum of all blocks before this one. The whole workgroup calls it, in the second dispatch.
uint sum_before_block(uint bin) {
    uint lane = lane_in_block();
    uint sum = lane < gl_WorkGroupID.x ? pass.block_sums.at[block_sum_index(bin) - 1 - lane] : 0;
    for (uint group = lane; group < gl_WorkGroupID.y; group += block_size) {
        sum = add_saturating(sum, pass.group_sums.at[first_group_of(bin) + group]);
    }
    return scan_workgroup(sum).total;
}
