// Lists the objects that a phase draws, as indirect draws. A lane a slot.
#version 460

#include "bins.glsl"
#include "states.glsl"
#include "tallies.glsl"

#define object_at(slot) Objects(setup.slots).at[slot]

/// The bin in which this phase lists an object, or `none`.
uint choose(uint slot) {
    uint state = slot < setup.slot_count ? setup.slot_states.at[slot] : 0;
    if (!is_in_hand(state)) return none;
    uint bin = held_to_bins(object_at(slot).bin);
    bool is_in_phase_one = has(state, slot_kept) && occludes(bin);
    return is_in_phase_one == (phase == phase_one) ? bin : none;
}

void main() {
    uint slot = item_index();
    uint bin = choose(slot);
    if (!writes) {
        sum_items(bin);
        return;
    }

    write_bin_starts();
    if (bins_in_block() == 0) return;
    Range place = place_items(one_item(bin));
    uint triangles = 0;
    if (place.count > 0) {
        Draw draw = Draw(object_at(slot).index_count, 1, object_at(slot).first_index, object_at(slot).vertex_offset,
                         object_at(slot).first_instance);
        WritableDraws(setup.list).at[place.first] = draw;
        triangles = (draw.index_count + 2) / 3;
    } else if (bin != none) {
        tally_overflowed(slot);
    }
    tally_drawn(triangles > 0, triangles);
}
