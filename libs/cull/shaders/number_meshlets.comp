// Numbers every placed meshlet in slot order: a scan of the slots' meshlet counts. A lane a slot.
#version 460

#include "scan.glsl"

uint meshlets_in(uint slot) {
    uint mesh = slot < setup.slot_count ? setup.slots.at[slot].mesh : none;
    return mesh == none ? 0 : setup.meshes.at[mesh].meshlet_count;
}

void main() {
    uint slot = item_index();
    Scanned in_block = scan_workgroup(meshlets_in(slot));
    if (writes) {
        uint first_number = add_saturating(sum_before_block(0), in_block.before);
        if (slot <= setup.slot_count) setup.first_numbers.at[slot] = first_number;
    } else if (lane_in_block() == 0) {
        publish_block_sum(0, in_block.total);
    }
}
