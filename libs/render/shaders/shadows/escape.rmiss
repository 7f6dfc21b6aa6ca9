// The ray met nothing.
#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT bool escaped;

void main() {
    escaped = true;
}
