// What every pass of a frame reads.
#ifndef CULLIS_RENDER_FRAME_GLSL
#define CULLIS_RENDER_FRAME_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "cullis/cull/decode.glsl"
#include "layout.h"

layout(constant_id = samples_id) const uint samples = 1;
/// Whether the scene has any texture.
layout(constant_id = textured_id) const bool textured = false;

layout(set = frame_set, binding = 0, scalar) uniform FrameBlock {
    Frame frame;
};

const int steps_per_pixel = 1 << sub_pixel_bits;

/// Where in its pixel a sample lies, in sub-pixel steps: Vulkan's standard positions.
ivec2 sample_offset(uint index) {
    if (samples == 1) return ivec2(steps_per_pixel / 2);
    return (ivec2(four_sample_xs, four_sample_ys) >> 4 * index & 0xF) * (steps_per_pixel / 8);
}

uint sample_count() {
    return frame.extent.x * frame.extent.y * samples;
}

uint index_of_sample(uvec2 pixel, uint sample_index) {
    return (pixel.y * frame.extent.x + pixel.x) * samples + sample_index;
}

#endif
