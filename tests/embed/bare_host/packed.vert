// The least that draws Output::packed_indices.
#version 460

#include "cullis/cull/decode.glsl"

layout(push_constant) uniform PushConstants {
    mat4 clip_from_world;
    Records records;
    KeptInstances kept_instances;
    ConstFloats positions;
};

void main() {
    PackedIndex index = unpack_index(gl_VertexIndex);
    Record record = records.at[index.record];
    uint first = 3 * (record.first_vertex + index.vertex);
    vec4 position = vec4(positions.at[first], positions.at[first + 1], positions.at[first + 2], 1);
    gl_Position = clip_from_world * vec4(position * kept_instances.at[record.slot].relative_from_mesh, 1);
}
