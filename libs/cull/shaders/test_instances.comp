// Decides which instances a phase keeps, and composes their transforms relative to the camera. A lane a slot.
//
// Phase one keeps what is in view and was visible last frame. Phase two finds what is visible now, which is the next
// frame's history, and keeps the part of it that phase one did not.
#version 460

#include "bits.glsl"
#include "occlusion.glsl"
#include "tallies.glsl"

// Both phases must give an instance the same transform and winding, hence `precise` in these two.

mat3x4 relative_from_mesh(Instance instance) {
    mat3x4 rows = instance.offset_from_mesh;
    precise vec3 translation = vec3(instance.anchor - frame.camera_anchor) * anchor_spacing +
                               (vec3(rows[0].w, rows[1].w, rows[2].w) - frame.camera_offset);
    for (int row = 0; row < 3; ++row) rows[row].w = translation[row];
    return rows;
}

bool mirrors(mat3x4 rows) {
    // Scaling each axis to about 1 keeps the determinant's sign, and keeps it from underflowing.
    vec3 largest = max(max(abs(rows[0].xyz), abs(rows[1].xyz)), max(abs(rows[2].xyz), 1e-30));
    precise vec3 a = rows[0].xyz / largest;
    precise vec3 b = rows[1].xyz / largest;
    precise vec3 c = rows[2].xyz / largest;
    precise vec3 terms = a * (b.yzx * c.zxy - b.zxy * c.yzx);
    precise float determinant = terms.x + terms.y + terms.z;
    return determinant < 0;
}

bool passes_tests(mat3x4 transform, Mesh mesh) {
    if (!tests_frustum) return true;
    ClipBox box = clip_box(frame.clip_from_relative, transform, mesh.bounds_min, mesh.bounds_max);
    if (outside_frustum(box)) return false;
    return !(tests_occlusion && phase == phase_two && occluded(box));
}

void keep(uint slot, Instance instance, mat3x4 transform, Mesh mesh) {
    uint first_number = frame.first_numbers.at[slot];
    bool overflows = frame.first_numbers.at[slot + 1] > frame.placed_meshlet_limit;
    if (overflows) atomicAdd(frame.result.at[0].instances_overflowed, 1);
    frame.kept_instances.at[slot] = KeptInstance(transform, mesh.first_meshlet - first_number, instance.material,
                                                 uint(mirrors(transform)), overflows ? tallied_as_overflowed : 0);
}

bool test(uint slot) {
    if (slot >= frame.slot_count) return false;
    if (tests_occlusion && phase == phase_one && !load_bit(ConstUints(frame.visibility_bits), slot)) return false;

    Instance instance = frame.instances.at[slot];
    if (instance.mesh == none) return false;
    Mesh mesh = frame.meshes.at[instance.mesh];
    mat3x4 transform = relative_from_mesh(instance);
    if (mesh.meshlet_count == 0 || !passes_tests(transform, mesh)) return false;

    if (phase == phase_one || !load_bit(ConstUints(frame.kept_bits), slot)) keep(slot, instance, transform, mesh);
    return true;
}

void main() {
    bool passed = test(item_index());
    if (phase == phase_one) {
        store_bits(Uints(frame.kept_bits), passed);
    } else {
        store_bits(Uints(frame.visibility_bits), passed);
    }
}
