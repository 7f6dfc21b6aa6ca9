// Decides which instances or objects a phase keeps, and composes their transforms relative to the camera. A lane a
// slot.
//
// Phase one finds what is in view, and keeps what of it was visible last frame. Phase two finds what of it is visible
// now, which is the next frame's history, and keeps what phase one did not.
#version 460

#define COUNTS_EARLY
#include "block_bounds.glsl"
#include "candidate.glsl"
#include "few_meshlets.glsl"
#include "in_hand.glsl"
#include "occlusion.glsl"
#include "states.glsl"
#include "tallies.glsl"

/// Roughly whether it is large enough on the screen to be worth drawing as an occluder, though history does not call
/// it visible.
bool is_large(ClipBox box) {
    const float share_of_image = 0.15;
    vec4 reach = abs(box.half_axes[0]) + abs(box.half_axes[1]) + abs(box.half_axes[2]);
    vec2 size = 2 * reach.xy * abs(setup.screen.scale);
    float least = share_of_image * min(setup.screen.extent.x, setup.screen.extent.y);
    return max(size.x, size.y) > least * (box.centre.w - reach.w);
}

/// The slot's placed meshlets: the first, and the one after the last.
uvec2 numbers_of(uint slot) {
    if (output_form == output_draws) return uvec2(0);
    return uvec2(setup.first_numbers.at[slot], setup.first_numbers.at[slot + 1]);
}

/// Gives the slot's new state.
uint test_in_phase_one(uint state, Candidate candidate) {
    bool is_wanted = level < level_instances || has(state, slot_visible);
    if (level >= level_frustum) {
        ClipBox box = clip_box(candidate.relative_from_mesh, candidate.bounds_min, candidate.bounds_max);
        if (outside_frustum(box)) return 0;
        if (level == level_full && is_large(box) && !has(state, slot_large_but_hidden)) is_wanted = true;
    }
    return is_wanted ? state & slot_visible | slot_in_view | slot_kept : slot_in_view;
}

/// Gives the slot's new state.
uint test_in_phase_two(uint state, Candidate candidate) {
    if (level >= level_instances) {
        ClipBox box = clip_box(candidate.relative_from_mesh, candidate.bounds_min, candidate.bounds_max);
        Footprint footprint = footprint_of(box);
        if (level == level_full && covers_no_sample(footprint) || occluded(footprint))
            return is_large(box) ? slot_large_but_hidden : 0;
    }
    return state & (slot_kept | slot_listed_whole) | slot_visible;
}

/// What a slot leaves for the rest of the pass.
struct Outcome {
    uint state;
    Whole whole;
};

Outcome run(uint slot, uint old_state, uvec2 numbers) {
    Candidate candidate;
    if (phase == phase_two && !has(old_state, slot_in_view) || !load(slot, candidate)) return Outcome(0, not_whole);
    uint state = phase == phase_one ? test_in_phase_one(old_state, candidate) : test_in_phase_two(old_state, candidate);
    if (!is_in_hand(state)) return Outcome(state, not_whole);

    Whole whole = not_whole;
    if (phase == phase_one || !has(state, slot_kept)) {
        setup.kept_instances.at[slot] =
            KeptInstance(candidate.relative_from_mesh, candidate.first_meshlet - numbers.x, candidate.material,
                         uint(mirrors(candidate.relative_from_mesh)), 0);
        whole = as_whole(numbers, candidate.first_meshlet, candidate.material);
    }
    if (phase == phase_two && numbers.y > setup.placed_meshlet_limit) tally_overflowed(slot);
    return Outcome(whole.items.bin == none ? state : state | slot_listed_whole, whole);
}

/// Readies the levels of the pyramid that its workgroups fold their texels into.
void clear_pyramid_top() {
    uint end = setup.pyramid_level_starts[setup.pyramid_level_count];
    uint first = setup.pyramid_level_starts[pyramid_tile_levels];
    for (uint texel = first + item_index(); texel < end; texel += workgroup_count() * block_size) {
        setup.pyramid.at[texel] = nearest_key;
    }
}

/// Zeroes counters that this pass does not use, for those after it.
void clear_counters() {
    for (uint word = item_index(); word < setup.cleared_words[phase]; word += workgroup_count() * block_size) {
        setup.cleared[phase].at[word] = 0;
    }
}

void main() {
    uint slot = item_index();
    bool is_in_use = slot < setup.slot_count;
    uint old_state = is_in_use ? setup.slot_states.at[slot] : 0;
    uvec2 numbers = is_in_use ? numbers_of(slot) : uvec2(0);
    bool is_out_of_view = block_is_out_of_view();

    Outcome outcome = is_in_use && !is_out_of_view ? run(slot, old_state, numbers) : Outcome(0, not_whole);
    if (outcome.state != old_state) setup.slot_states.at[slot] = outcome.state;
    if (phase == phase_one && level >= level_instances) clear_pyramid_top();
    clear_counters();

    // The rest waits on barriers and atomics, and a block that is out of view has no part in it.
    if (is_out_of_view) return;
    bool hands_on = is_in_hand(outcome.state) && !has(outcome.state, slot_listed_whole);
    if (output_form != output_draws) hand_on(hands_on ? numbers : uvec2(0));
    if (!is_ordered) list_whole(slot, outcome.whole);
}
