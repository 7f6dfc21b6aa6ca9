// What the three passes share that turn a phase's records into packed indices. Their items are the phase's records,
// bin after bin.
#ifndef CULLIS_CULL_PACKED_GLSL
#define CULLIS_CULL_PACKED_GLSL

#include "block.glsl"

struct Item {
    /// `none` past the phase's last record.
    uint bin;
    /// Into the list.
    uint index;
    bool starts_bin;
};

Item item_at(uint position) {
    Item item = Item(none, 0, false);
    for (uint bin = 0; bin < bin_count; ++bin) {
        Range range = phase_result.bins[bin];
        if (item.bin == none && position < range.count) item = Item(bin, range.first + position, position == 0);
        position -= range.count;
    }
    return item;
}

// Two of the passes give an item to a subgroup, and a triangle to a lane. Subgroups stride over the items.

uint first_position() {
    return block_index() * gl_NumSubgroups + gl_SubgroupID;
}

uint position_stride() {
    return workgroup_count() * gl_NumSubgroups;
}

/// A triangle's corners, with two swapped if its instance is mirrored, so that every front turns the same way.
uvec3 corners_of(Record record, uint triangle) {
    uvec3 corners = unpack_corners(setup.triangles.at[setup.meshlets.at[record.meshlet].first_triangle + triangle]);
    return setup.kept_instances.at[record.slot].mirrored != 0 ? corners.xzy : corners;
}

// A mask has a bit for each of a meshlet's triangles that is drawn.

uvec4 mask_of_first(uint triangles) {
    uvec4 bits = uvec4(clamp(int(triangles) - ivec4(0, 32, 64, 96), 0, 32));
    return mix((uvec4(1) << bits) - 1, uvec4(0xFFFFFFFFu), equal(bits, uvec4(32)));
}

uint count_of(uvec4 mask) {
    ivec4 counts = bitCount(mask);
    return counts.x + counts.y + counts.z + counts.w;
}

uvec4 bit_of(uint triangle) {
    return uvec4(equal(uvec4(0, 1, 2, 3), uvec4(triangle / 32))) << triangle % 32;
}

uvec4 mask_at(uint position, Record record) {
    if (level == level_full && setup.vertex_stride != 0) return setup.triangle_masks.at[position];
    return mask_of_first(triangle_count(setup.meshlets.at[record.meshlet]));
}

#endif
