// Writes each record's packed indices at its place.
#version 460

#include "packed.glsl"

/// The whole subgroup calls it.
void write_indices(uint position, uint record_index) {
    uint first_triangle = setup.first_triangles.at[position];
    Record record = setup.list.at[record_index];
    uvec4 mask = first_triangle == none ? uvec4(0) : mask_at(position, record);
    for (uint triangle = gl_SubgroupInvocationID; triangle < max_meshlet_triangles; triangle += gl_SubgroupSize) {
        if (count_of(mask & bit_of(triangle)) == 0) continue;
        uint first = 3 * (first_triangle + count_of(mask & mask_of_first(triangle)));
        uvec3 indices = record_index << meshlet_vertex_bits | corners_of(record, triangle);
        [[unroll]] for (uint i = 0; i < 3; ++i)
            setup.packed_indices.at[first + i] = indices[i];
    }
}

void main() {
    uint position = first_position();
    Item item = item_at(position);
    if (item.bin == none) return;
    do {  // see block.glsl on such loops
        write_indices(position, item.index);
        position += position_stride();
        item = item_at(position);
    } while (item.bin != none);
}
