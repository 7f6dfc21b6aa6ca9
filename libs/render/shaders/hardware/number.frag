// Writes each sample's placed meshlet, and the first corner of its triangle.
#version 460

#include "fragment.glsl"

layout(location = 0) out vec4 target;

void main() {
    apply_mask();
    target = unpackUnorm4x8(corner_id);
}
