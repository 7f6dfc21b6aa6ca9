// Writes the instances of a top-level acceleration structure, and sets its ceiling's scale. A lane a slot.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "casters.glsl"

/// Casters are packed at the front, in any order, and the rest of the array is zero: lavapipe loses as many from the
/// end as are left out before them.
PlacedCaster place(uint item) {
    PlacedCaster caster = placed(pass.set == moving_set ? frame.shadowing.moving_slots.at[item] : item);
    if (caster.structure != uvec2(0))
        PlacedCasters(pass.target).at[atomicAdd(placed_casters(pass.ceiling), 1)] = caster;
    return caster;
}

/// For a refit, each keeps its place.
PlacedCaster place_again(uint item) {
    PlacedCaster caster = PlacedCasters(pass.target).at[item];
    if (caster.structure != uvec2(0)) PlacedCasters(pass.target).at[item] = caster = placed(slot_of(caster));
    return caster;
}

void main() {
    uvec2 sums = uvec2(0);
    for (uint item = gl_GlobalInvocationID.x; item < pass.count; item += lane_count()) {
        PlacedCaster caster = pass.refits != 0 ? place_again(item) : place(item);
        if (!casts(caster)) continue;
        Mesh bounds = frame.meshes.at[frame.instances.at[slot_of(caster)].mesh];
        float reach =
            length(vec4(bounds.bounds_min, 1) * caster.rows) + length(vec4(bounds.bounds_max, 1) * caster.rows);
        sums += uvec2(clamp(log2(reach / 2) + octave_bias + 0.5, 0, 2 * octave_bias - 2), 1);
    }
    sums = subgroupAdd(sums);
    if (!subgroupElect() || sums.y == 0) return;
    atomicAdd(summed_octaves(pass.ceiling), sums.x);
    atomicAdd(summed_casters(pass.ceiling), sums.y);
}
