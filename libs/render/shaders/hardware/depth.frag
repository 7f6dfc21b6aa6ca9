// Keeps the holes of masked surfaces out of depth.
#version 460

#include "fragment.glsl"

void main() {
    apply_mask();
}
