// Fills the table from a placed meshlet's number back to its slot. A lane a number, so a huge mesh is no long task.
#version 460

#include "block.glsl"

void main() {
    uint number = item_index();
    if (number >= numbered_meshlets()) return;

    // The owner is the last slot that starts at or before the number. An empty slot starts where the next one does.
    uint slot = 0;
    uint end = setup.slot_count;
    while (end - slot > 1) {
        uint middle = (slot + end) / 2;
        if (setup.first_numbers.at[middle] <= number) {
            slot = middle;
        } else {
            end = middle;
        }
    }
    setup.owners.at[number] = slot;
}
