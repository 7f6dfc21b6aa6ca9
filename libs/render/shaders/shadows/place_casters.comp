// Writes the instances of a top-level acceleration structure, measured from the camera's anchor. A lane a slot. It
// reads nothing of the culler's, so what the camera cannot see still casts its shadow.
#version 460

#include "frame.glsl"

layout(local_size_x = linear_workgroup_size) in;

layout(push_constant, scalar) uniform Constants {
    CasterPass pass;
};

/// VkAccelerationStructureInstanceKHR. One with no structure is left out.
struct PlacedCaster {
    mat3x4 rows;
    uint custom_index_and_mask;
    uint flags;
    uvec2 structure;
};

CULLIS_ARRAY(PlacedCasters, PlacedCaster, 16);

const PlacedCaster left_out = PlacedCaster(mat3x4(1), 0, 0, uvec2(0));
const uint mask_shift = 24;
// VkGeometryInstanceFlagBitsKHR, in their place.
const uint force_opaque = 4u << 24;
const uint force_no_opaque = 8u << 24;

/// Rays are taken into a mesh's space, which needs an inverse that floats can hold.
bool is_singular(mat3x4 rows) {
    mat3 axes = mat3(transpose(rows));
    vec3 sizes = max(max(abs(rows[0].xyz), abs(rows[1].xyz)), abs(rows[2].xyz));
    return any(lessThan(sizes, vec3(1e-12))) ||
           !(abs(determinant(mat3(axes[0] / sizes.x, axes[1] / sizes.y, axes[2] / sizes.z))) > 1e-6);
}

PlacedCaster placed(uint slot) {
    Instance instance = frame.instances.at[slot];
    bool moves = (frame.shadowing.moving_bits.at[slot / 32] >> slot % 32 & 1) != 0;
    if (instance.mesh == none || instance.view_mask == 0 || moves != (pass.of_moving != 0)) return left_out;

    Caster caster = frame.shadowing.casters.at[instance.mesh];
    uint bins = instance.material == none ? caster.bins : 1u << frame.shadowing.material_bins.at[instance.material];
    mat3x4 rows = relative_to(frame.origin_anchor, vec3(0), instance.world_from_mesh, instance.anchor);
    if (bins == 1u << blended_bin || is_singular(rows)) return left_out;
    if (frame.shadowing.uses_proxies != 0 && caster.proxy != none) {
        uvec2 structure = frame.shadowing.casters.at[caster.proxy].structure;
        return PlacedCaster(rows, casts_by_proxy << mask_shift, force_opaque, structure);
    }
    return PlacedCaster(rows, casts_as_itself << mask_shift | pass.of_moving,
                        bins < 1u << masked_bin ? force_opaque : force_no_opaque, caster.structure);
}

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < pass.count; i += gl_NumWorkGroups.x * linear_workgroup_size) {
        PlacedCasters(pass.target).at[i] = placed(pass.of_moving != 0 ? frame.shadowing.moving_slots.at[i] : i);
    }
}
