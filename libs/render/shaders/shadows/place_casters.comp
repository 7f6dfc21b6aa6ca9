// Writes the instances of a top-level acceleration structure. A lane a slot.
#version 460

#include "casters.glsl"

/// Casters are packed at the front, in any order, and the rest of the array is zero: lavapipe loses as many from the
/// end as are left out before them.
void place(uint item) {
    PlacedCaster caster = placed(pass.set == moving_set ? frame.shadowing.moving_slots.at[item] : item);
    if (caster.structure != uvec2(0))
        PlacedCasters(pass.target).at[atomicAdd(placed_casters(pass.ceiling), 1)] = caster;
}

/// For a refit, each keeps its place.
void place_again(uint item) {
    PlacedCaster caster = PlacedCasters(pass.target).at[item];
    if (caster.structure != uvec2(0)) PlacedCasters(pass.target).at[item] = placed(slot_of(caster));
}

void main() {
    for (uint item = gl_GlobalInvocationID.x; item < pass.count; item += lane_count()) {
        if (pass.refits != 0) {
            place_again(item);
        } else {
            place(item);
        }
    }
}
