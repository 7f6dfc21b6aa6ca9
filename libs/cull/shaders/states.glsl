// What the passes remember of each slot and each placed meshlet. History only ever picks what phase one draws, so it
// may be stale, or belong to a slot's last tenant, without harm to the image.
#ifndef CULLIS_CULL_STATES_GLSL
#define CULLIS_CULL_STATES_GLSL

#include "block.glsl"

// ---- The bits of a slot's state

/// The visibility bit: the last phase two found it visible.
const uint slot_visible = 1;
/// The last phase two found it hidden, though large on the screen, so it is no use as an occluder.
const uint slot_large_but_hidden = 2;
/// This frame's phase one found it in view.
const uint slot_in_view = 4;
/// This frame's phase one kept it.
const uint slot_kept = 8;
/// The pass over slots lists its few meshlets itself.
const uint slot_listed_whole = 16;

/// Whether this phase goes on to list the slot's draw or meshlets.
bool is_in_hand(uint state) {
    return has(state, phase == phase_one ? slot_kept : slot_visible);
}

// ---- The bits of an owner, above its slot

/// The last phase two that found the instance visible found this meshlet hidden, or between samples.
const uint meshlet_hidden = max_slots;
/// The last phase that had the instance in hand listed this meshlet.
const uint meshlet_listed = max_slots << 1;

#endif
