// Reads the culler's records and packed indices. A host's shaders get this and layout.h, with a prefix on each name, as
// "cullis/cull.glsl".
#ifndef CULLIS_CULL_DECODE_GLSL
#define CULLIS_CULL_DECODE_GLSL

#include "cullis/cull/layout.h"

/// Stands in for infinity, which a shader's compiler may assume that it never meets.
const float largest_float = 3.4028234e38;

uint vertex_count(Meshlet meshlet) {
    return meshlet.counts & (1u << meshlet_count_bits) - 1;
}

uint triangle_count(Meshlet meshlet) {
    return meshlet.counts >> meshlet_count_bits;
}

uvec3 unpack_corners(uint triangle) {
    return uvec3(triangle, triangle >> corner_bits, triangle >> 2 * corner_bits) & (1u << corner_bits) - 1;
}

struct PackedIndex {
    /// An index into the view's records.
    uint record;
    /// Counted from the first vertex of the record's meshlet.
    uint vertex;
};

/// In the vertex shader of a draw of packed indices, the index is gl_VertexIndex.
PackedIndex unpack_index(uint index) {
    return PackedIndex(index >> meshlet_vertex_bits, index & max_meshlet_vertices - 1);
}

/// A position, measured from an origin in place of its own anchor. `precise` gives every pass the same bits.
vec3 relative_to(ivec3 origin_anchor, vec3 origin_offset, vec3 offset, ivec3 anchor) {
    precise vec3 position = vec3(anchor - origin_anchor) * anchor_spacing + (offset - origin_offset);
    return position;
}

/// The same for a transform's rows.
mat3x4 relative_to(ivec3 origin_anchor, vec3 origin_offset, mat3x4 rows, ivec3 anchor) {
    vec3 translation = relative_to(origin_anchor, origin_offset, vec3(rows[0].w, rows[1].w, rows[2].w), anchor);
    for (int row = 0; row < 3; ++row) rows[row].w = translation[row];
    return rows;
}

/// The slot that places a meshlet, from its element of the view's owners. The higher bits are the culler's own.
uint slot_of(uint owner) {
    return owner & max_slots - 1;
}

/// The record of a placed meshlet whose instance was kept.
Record record_of(uint number, uint slot, KeptInstances kept, Meshlets meshlets) {
    uint meshlet = number + kept.at[slot].meshlet_from_number;
    uint material = kept.at[slot].material;
    return Record(slot, meshlet, material == none ? meshlets.at[meshlet].material : material,
                  meshlets.at[meshlet].first_vertex);
}

#endif
