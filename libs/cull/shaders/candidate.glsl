// Reads a slot, and composes its transform relative to the camera.
#ifndef CULLIS_CULL_CANDIDATE_GLSL
#define CULLIS_CULL_CANDIDATE_GLSL

#include "block.glsl"

/// What the tests need of an Object or an Instance.
struct Candidate {
    mat3x4 relative_from_mesh;
    vec3 bounds_min;
    vec3 bounds_max;
    uint first_meshlet;
    uint material;
};

mat3x4 relative_to_camera(mat3x4 rows, ivec3 anchor) {
    return relative_to(pass.camera_anchor, pass.camera_offset, rows, anchor);
}

/// Both phases must give an instance the same winding, hence `precise`.
bool mirrors(mat3x4 rows) {
    // Scaling each axis to about 1 keeps the determinant's sign, and keeps it from underflowing.
    precise vec3 scales = 1 / max(max(abs(rows[0].xyz), abs(rows[1].xyz)), max(abs(rows[2].xyz), 1e-30));
    precise vec3 a = rows[0].xyz * scales;
    precise vec3 b = rows[1].xyz * scales;
    precise vec3 c = rows[2].xyz * scales;
    precise vec3 terms = a * (b.yzx * c.zxy - b.zxy * c.yzx);
    precise float determinant = terms.x + terms.y + terms.z;
    return determinant < 0;
}

/// False if the slot has nothing to draw in this view.
bool load(uint slot, out Candidate candidate) {
    if (output_form == output_draws) {
        Object object = Objects(setup.slots).at[slot];
        candidate = Candidate(relative_to_camera(object.world_from_mesh, object.anchor), object.bounds_min,
                              object.bounds_max, 0, none);
        return object.index_count > 0 && has(object.view_mask, pass.view_mask);
    }
    Instance instance = setup.slots.at[slot];
    if (instance.mesh == none || !has(instance.view_mask, pass.view_mask)) return false;
    Mesh mesh = setup.meshes.at[instance.mesh];
    candidate = Candidate(relative_to_camera(instance.world_from_mesh, instance.anchor), mesh.bounds_min,
                          mesh.bounds_max, mesh.first_meshlet, instance.material);
    return mesh.meshlet_count > 0;
}

#endif
