// Writes the instances of a top-level acceleration structure, and sets its ceiling's scale. A lane a slot.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "casters.glsl"

void main() {
    uvec2 sums = uvec2(0);
    for (uint item = gl_GlobalInvocationID.x; item < pass.count; item += lane_count()) {
        PlacedCaster caster = placed(item);
        PlacedCasters(pass.target).at[item] = caster;
        if (!casts(caster)) continue;
        Mesh bounds = frame.meshes.at[frame.instances.at[slot_of_item(item)].mesh];
        float reach =
            length(vec4(bounds.bounds_min, 1) * caster.rows) + length(vec4(bounds.bounds_max, 1) * caster.rows);
        sums += uvec2(clamp(log2(reach / 2) + octave_bias + 0.5, 0, 2 * octave_bias - 2), 1);
    }
    sums = subgroupAdd(sums);
    if (!subgroupElect() || sums.y == 0) return;
    atomicAdd(summed_octaves(pass.ceiling), sums.x);
    atomicAdd(summed_casters(pass.ceiling), sums.y);
}
