// Writes something of each sample of the targets, for the CPU to read.
#version 460

#include "export.glsl"
#include "targets.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    [[unroll]] for (int i = 0; i < samples; ++i) {
        export_sample(index_of_sample(pixel, i), floatBitsToUint(texelFetch(depth_target, pixel, i).r),
                      packUnorm4x8(texelFetch(number_target, pixel, i)) << triangle_bits);
    }
}
