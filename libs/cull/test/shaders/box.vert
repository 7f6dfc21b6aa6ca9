// Places a box's vertex, from the culler's DRAWS or its PACKED indices.
#version 460

#include "cullis/cull/decode.glsl"

layout(push_constant, scalar) uniform Constants {
    mat4 clip_from_world;
    Records records;
    KeptInstances kept;
    ConstFloats positions;
    Uints seen;
};

invariant gl_Position;
layout(location = 0) flat out uint slot;

void main() {
#ifdef DRAWS
    slot = gl_InstanceIndex - 1000;
    uint first = 3 * gl_VertexIndex;
#else
    slot = records.at[unpack_index(gl_VertexIndex).record].slot;
    uint first = 3 * unpack_index(gl_VertexIndex).vertex;
#endif
    vec4 position = vec4(positions.at[first], positions.at[first + 1], positions.at[first + 2], 1);
    gl_Position = clip_from_world * vec4(position * kept.at[slot].relative_from_mesh, 1);
}
