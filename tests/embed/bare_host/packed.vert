// The least that draws Output::packed_indices.
#version 460

#include "cullis/cull.glsl"

layout(push_constant) uniform PushConstants {
    mat4 clip_from_world;
    CullisRecords records;
    CullisKeptInstances kept_instances;
    CullisConstFloats positions;
};

// The host's own names, one of each kind that the culler declares, do not clash with it.
struct Mesh {
    uint first_vertex;
};
layout(binding = 0) uniform Instances {
    uint max_slots;
    uint vertex_count;
};

void main() {
    CullisPackedIndex index = cullis_unpack_index(gl_VertexIndex);
    CullisRecord record = records.at[index.record];
    uint first = 3 * (record.first_vertex + index.vertex);
    vec4 position = vec4(positions.at[first], positions.at[first + 1], positions.at[first + 2], 1);
    gl_Position = clip_from_world * vec4(position * kept_instances.at[record.slot].relative_from_mesh, 1);
}
