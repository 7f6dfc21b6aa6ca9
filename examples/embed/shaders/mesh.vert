#version 460

#include "uniforms.glsl"

layout(location = 0) in vec3 mesh_position;

layout(location = 0) out vec3 position;
layout(location = 1) flat out uint instance;

void main() {
    instance = gl_InstanceIndex;  // the draw's firstInstance
    position = (instances[instance].world_from_mesh * vec4(mesh_position, 1)).xyz;
    gl_Position = clip_from_world * vec4(position, 1);
}
