// A slot as shadows' rays meet it, measured from the camera's anchor. This reads nothing of the culler's, so what the
// camera cannot see still casts its shadow.
#include "ceiling.glsl"
#include "striding.glsl"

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

uint set_of(uint slot, Instance instance) {
    if ((frame.shadowing.moving_bits.at[slot / 32] >> slot % 32 & 1) != 0) return moving_set;
    Mesh mesh = frame.meshes.at[instance.mesh];
    vec3 diagonal = vec4(mesh.bounds_max - mesh.bounds_min, 0) * instance.world_from_mesh;
    return length(diagonal) > frame.shadowing.large_size ? large_set : small_set;
}

/// A caster's custom index is its slot.
uint slot_of(PlacedCaster caster) {
    return caster.custom_index_and_mask & (1u << mask_shift) - 1;
}

uint casting_mesh(uint mesh) {
    uint proxy = frame.shadowing.casters.at[mesh].proxy;
    return frame.shadowing.uses_proxies != 0 && proxy != none ? proxy : mesh;
}

PlacedCaster placed(uint slot) {
    bool moves = pass.set == moving_set;
    Instance instance = frame.instances.at[slot];
    uint mesh = instance.mesh;
    if (mesh == none || instance.view_mask == 0 || set_of(slot, instance) != pass.set) return left_out;

    Caster caster = frame.shadowing.casters.at[mesh];
    uint bins = instance.material == none ? caster.bins : 1u << frame.shadowing.material_bins.at[instance.material];
    if (bins == 1u << blended_bin) return left_out;
    bool by_proxy = casting_mesh(mesh) != mesh;
    uvec2 structure = frame.shadowing.casters.at[casting_mesh(mesh)].structure;

    mat3x4 rows = relative_to(frame.origin_anchor, vec3(0), instance.world_from_mesh, instance.anchor);
    // A refit may not take an instance out, so one that moves only gets a mask that no ray has.
    if (is_singular(rows))
        return PlacedCaster(mat3x4(1), casts_nothing << mask_shift | slot, 0, moves ? structure : uvec2(0));
    return PlacedCaster(rows, (by_proxy ? casts_by_proxy : casts_as_itself) << mask_shift | slot,
                        by_proxy || bins < 1u << masked_bin ? force_opaque : force_no_opaque, structure);
}

bool casts(PlacedCaster caster) {
    return caster.structure != uvec2(0) && caster.custom_index_and_mask >> mask_shift != casts_nothing;
}

/// In a ceiling's axes.
struct Box {
    vec3 centre;
    mat3 half_axes;
};

Box box_of(PlacedCaster caster) {
    Mesh mesh = frame.meshes.at[casting_mesh(frame.instances.at[slot_of(caster)].mesh)];
    mat4x3 transform = transpose(caster.rows * ceiling_axes());
    vec3 half_extent = 0.5 * mesh.bounds_max - 0.5 * mesh.bounds_min;
    return Box(transform * vec4(0.5 * mesh.bounds_min + 0.5 * mesh.bounds_max, 1),
               mat3(transform[0] * half_extent.x, transform[1] * half_extent.y, transform[2] * half_extent.z));
}

vec3 reach_of(Box box) {
    return abs(box.half_axes[0]) + abs(box.half_axes[1]) + abs(box.half_axes[2]);
}
