// Finds which of each record's triangles can show.
#version 460

#include "packed.glsl"
#include "triangle_filter.glsl"

/// The whole subgroup calls it.
uvec4 filter_triangles(Record record, bool culls_back_faces) {
    Meshlet meshlet = setup.meshlets.at[record.meshlet];
    mat3x4 transform = setup.kept_instances.at[record.slot].relative_from_mesh;
    vec4 magnitude = clip_magnitude(transform, meshlet.bounds_min, meshlet.bounds_max);

    uvec4 mask = uvec4(0);
    for (uint triangle = gl_SubgroupInvocationID; triangle < triangle_count(meshlet); triangle += gl_SubgroupSize) {
        uvec3 floats = (meshlet.first_vertex + corners_of(record, triangle)) * setup.vertex_stride;
        mat3x4 corners;
        [[unroll]] for (uint i = 0; i < 3; ++i) {
            vec4 position = vec4(setup.positions.at[floats[i]], setup.positions.at[floats[i] + 1],
                                 setup.positions.at[floats[i] + 2], 1);
            corners[i] = pass.clip_from_relative * vec4(position * transform, 1);
        }
        if (can_show(corners, magnitude, culls_back_faces)) mask |= bit_of(triangle);
    }
    return subgroupOr(mask);
}

void main() {
    uint position = first_position();
    Item item = item_at(position);
    if (item.bin == none) return;
    do {  // see block.glsl on such loops
        uvec4 mask = filter_triangles(setup.list.at[item.index], has(back_culling_bins, 1u << item.bin));
        if (gl_SubgroupInvocationID == 0) setup.triangle_masks.at[position] = mask;
        position += position_stride();
        item = item_at(position);
    } while (item.bin != none);
}
