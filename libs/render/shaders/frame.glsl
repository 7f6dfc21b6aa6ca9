// What every pass of a frame reads.
#ifndef CULLIS_RENDER_FRAME_GLSL
#define CULLIS_RENDER_FRAME_GLSL

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "layout.h"

layout(constant_id = samples_id) const uint samples = 1;

layout(set = 0, binding = 0, scalar) uniform FrameBlock {
    Frame frame;
};

const int steps_per_pixel = 1 << sub_pixel_bits;

/// Where in its pixel a sample lies, in sub-pixel steps: Vulkan's standard positions.
ivec2 sample_offset(uint index) {
    if (samples == 1) return ivec2(steps_per_pixel / 2);
    // In eighths of a pixel, (3, 1), (7, 3), (1, 5) and (5, 7), a hexadecimal digit each.
    return (ivec2(0x5173, 0x7531) >> 4 * index & 0xF) * (steps_per_pixel / 8);
}

uint sample_count() {
    return frame.extent.x * frame.extent.y * samples;
}

uint index_of_sample(uvec2 pixel, uint sample_index) {
    return (pixel.y * frame.extent.x + pixel.x) * samples + sample_index;
}

#endif
