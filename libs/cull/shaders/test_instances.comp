// Decides which instances or objects a phase keeps, and composes their transforms relative to the camera. A lane a
// slot.
//
// Phase one finds what is in view, and keeps what of it was visible last frame. Phase two finds what of it is visible
// now, which is the next frame's history, and keeps what phase one did not.
#version 460

#include "occlusion.glsl"
#include "states.glsl"
#include "tallies.glsl"

/// What the tests need of an Object or an Instance.
struct Candidate {
    mat3x4 relative_from_mesh;
    vec3 bounds_min;
    vec3 bounds_max;
    uint first_meshlet;
    uint material;
};

// Both phases must give an instance the same transform and winding, hence `precise` in these two.

mat3x4 relative_to_camera(mat3x4 rows, ivec3 anchor) {
    precise vec3 translation = vec3(anchor - pass.camera_anchor) * anchor_spacing +
                               (vec3(rows[0].w, rows[1].w, rows[2].w) - pass.camera_offset);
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

/// Large enough to be worth drawing as an occluder though history does not call it visible.
bool is_large(Footprint footprint) {
    const float share_of_image = 0.2;
    vec2 size = footprint.high - footprint.low;
    float least = share_of_image * min(setup.screen.extent.x, setup.screen.extent.y);
    return !footprint.is_bounded || max(size.x, size.y) > least;
}

/// The slot's placed meshlets: the first, and the one after the last.
uvec2 numbers_of(uint slot) {
    if (output_form == output_draws) return uvec2(0);
    return uvec2(setup.first_numbers.at[slot], setup.first_numbers.at[slot + 1]);
}

void keep(uint slot, Candidate candidate, uvec2 numbers) {
    setup.kept_instances.at[slot] = KeptInstance(candidate.relative_from_mesh, candidate.first_meshlet - numbers.x,
                                                 candidate.material, uint(mirrors(candidate.relative_from_mesh)), 0);
}

/// Tells the next pass which blocks of placed meshlets to look at.
void stamp_blocks(uvec2 numbers) {
    uint end = min(numbers.y, setup.placed_meshlet_limit);
    for (uint block = numbers.x / block_size; block * block_size < end; ++block)
        pass.block_stamps.at[block] = pass.stamp;
}

// Each of these two gives the slot's new state.

uint run_phase_one(uint slot, uint state) {
    state &= slot_visible | slot_large_but_hidden;
    Candidate candidate;
    uvec2 numbers = numbers_of(slot);
    if (!load(slot, candidate)) return 0;

    bool is_wanted = level < level_instances || has(state, slot_visible);
    if (level >= level_frustum) {
        ClipBox box = clip_box(candidate.relative_from_mesh, candidate.bounds_min, candidate.bounds_max);
        if (outside_frustum(box)) return 0;
        if (level == level_full) {
            Footprint footprint = footprint_of(box);
            if (covers_no_sample(footprint)) return 0;
            is_wanted = is_wanted || (is_large(footprint) && !has(state, slot_large_but_hidden));
        }
    }
    if (!is_wanted) return slot_in_view;

    keep(slot, candidate, numbers);
    stamp_blocks(numbers);
    return state | slot_in_view | slot_kept;
}

uint run_phase_two(uint slot, uint state) {
    Candidate candidate;
    if (!has(state, slot_in_view)) return 0;
    uvec2 numbers = numbers_of(slot);
    load(slot, candidate);

    if (level >= level_instances) {
        Footprint footprint =
            footprint_of(clip_box(candidate.relative_from_mesh, candidate.bounds_min, candidate.bounds_max));
        if (occluded(footprint)) return is_large(footprint) ? slot_large_but_hidden : 0;
    }
    if (!has(state, slot_kept)) keep(slot, candidate, numbers);
    if (numbers.y > setup.placed_meshlet_limit) tally_overflowed(slot);
    stamp_blocks(numbers);
    return state & slot_kept | slot_visible;
}

/// Readies what the frame's later passes add to.
void clear_frame() {
    uint lanes = gl_NumWorkGroups.x * gl_NumWorkGroups.y * block_size;
    for (uint word = item_index(); word < setup.cleared_words; word += lanes) Uints(setup.result).at[word] = 0;
    if (level < level_instances) return;
    uint end = setup.pyramid_level_starts[setup.pyramid_level_count];
    for (uint texel = setup.pyramid_level_starts[pyramid_tile_levels] + item_index(); texel < end; texel += lanes) {
        setup.pyramid.at[texel] = nearest_key;
    }
}

void main() {
    uint slot = item_index();
    if (slot < setup.slot_count) {
        uint state = setup.slot_states.at[slot];
        uint new_state = phase == phase_one ? run_phase_one(slot, state) : run_phase_two(slot, state);
        if (new_state != state) setup.slot_states.at[slot] = new_state;
    }
    if (phase == phase_one) clear_frame();
}
