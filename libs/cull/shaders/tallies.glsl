// Counts each instance once a frame, though several lanes, of several passes, may come to count it.
#include "block.glsl"

// The bits of KeptInstance::tallies.
const uint tallied_as_drawn = 1;
const uint tallied_as_overflowed = 2;

/// True for exactly one of the lanes that ask it of a kept instance in a frame.
bool first_to_tally(uint slot, uint tally) {
    return (atomicOr(frame.kept_instances.at[slot].tallies, tally) & tally) == 0;
}
