// An exclusive scan over millions of items in two dispatches, in which no workgroup waits for another.
//
// In the first, each block publishes its sum, and adds it to its group's; the order of those additions cannot change
// the result. In the second, a block's start is the sum of the groups before its own and of the blocks before it in
// its group, which one workgroup adds up in a step or a few. Sums saturate, so that no excess can pass for a fit.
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

shared uvec2 subgroup_sums[block_size];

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

/// One lane calls it for each block, in the first dispatch.
void publish_block_sum(uint block, uint sum) {
    sum = min(sum, max_block_sum);
    pass.sums.blocks.at[block] = sum;
    if (sum != 0) atomicAdd(pass.sums.groups.at[block / blocks_per_group], sum);
}

/// The sum of all blocks before one. The whole workgroup calls it, in the second dispatch.
uint sum_before_block(uint block) {
    uint lane = lane_in_block();
    uint own_group = block / blocks_per_group;
    uint sum = lane < block % blocks_per_group ? pass.sums.blocks.at[own_group * blocks_per_group + lane] : 0;
    for (uint group = lane; group < own_group; group += block_size) {
        sum = add_saturating(sum, pass.sums.groups.at[group]);
    }
    return scan_workgroup(sum).total;
}
