// Keeps the holes of masked surfaces, and what a section cuts away, out of depth.
#version 460

#include "fragment.glsl"

void main() {
    apply_mask();
}
