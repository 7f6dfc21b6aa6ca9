// The frame's counts. Sums do not depend on their order, so atomics serve.
#ifndef CULLIS_CULL_TALLIES_GLSL
#define CULLIS_CULL_TALLIES_GLSL

#include "block.glsl"

// The bits of KeptInstance::tallies. Several lanes, of several passes, may come to count one instance.
const uint tallied_as_drawn = 1;
const uint tallied_as_overflowed = 2;

/// True for exactly one of the lanes that ask it of a kept instance in a frame.
bool first_to_tally(uint slot, uint tally) {
    return !has(atomicOr(setup.kept_instances.at[slot].tallies, tally), tally);
}

void tally_overflowed(uint slot) {
    if (first_to_tally(slot, tallied_as_overflowed)) atomicAdd(counted.instances_overflowed, 1);
}

/// Whether a lane's triangles, if it has any, are the first of their instance to be counted.
bool starts_instance(uint slot, uint triangles) {
    return triangles > 0 && first_to_tally(slot, tallied_as_drawn);
}

shared uvec2 drawn_by_subgroup[max_subgroups];

/// Counts the triangles that each lane drew, and its instance if that is new. The whole workgroup calls it.
void tally_drawn(bool is_new, uint triangles) {
    uvec2 sums = subgroupAdd(uvec2(is_new, triangles));
    if (gl_SubgroupInvocationID == 0) drawn_by_subgroup[gl_SubgroupID] = sums;
    barrier();

    if (lane_in_block() != 0) return;
    for (uint subgroup = 1; subgroup < gl_NumSubgroups; ++subgroup) sums += drawn_by_subgroup[subgroup];
    if (sums.x != 0) atomicAdd(counted.phases[phase].instances_drawn, sums.x);
    if (sums.y != 0) atomicAdd(counted.phases[phase].triangles_drawn, sums.y);
}

#endif
