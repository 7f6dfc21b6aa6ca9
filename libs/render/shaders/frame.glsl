// What every pass of a frame reads.
#ifndef CULLIS_RENDER_FRAME_GLSL
#define CULLIS_RENDER_FRAME_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "cullis/cull/decode.glsl"
#include "layout/frame.h"

layout(constant_id = samples_id) const uint samples = 1;
/// Whether the scene has any texture or vertex colour.
layout(constant_id = textured_id) const bool textured = false;
/// Whether a section cuts the frame.
layout(constant_id = sectioned_id) const bool sectioned = false;
/// Whether the scene has any light but the sun.
layout(constant_id = has_lights_id) const bool has_lights = false;
/// Whether the frame has a shadow mask.
layout(constant_id = shadowed_id) const bool shadowed = false;

layout(set = frame_set, binding = 0, scalar) uniform FrameBlock {
    Frame frame;
};

const int steps_per_pixel = 1 << sub_pixel_bits;

/// Where in its pixel a sample lies, in sub-pixel steps: Vulkan's standard positions.
ivec2 sample_offset(uint index) {
    if (samples == 1) return ivec2(steps_per_pixel / 2);
    return (ivec2(four_sample_xs, four_sample_ys) >> 4 * index & 0xF) * (steps_per_pixel / 8);
}

/// The middle of some of a pixel's samples, a bit each, in sub-pixel steps. It lies inside a triangle that covers them.
vec2 centroid_of(uvec2 pixel, uint covered) {
    vec3 offsets_and_count = vec3(0);
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        if (samples == 1 || (covered & 1u << i) != 0) offsets_and_count += vec3(sample_offset(i), 1);
    }
    return vec2(pixel * steps_per_pixel) + offsets_and_count.xy / offsets_and_count.z;
}

/// The share of a pixel that some of its samples, a bit each, make up when each counts only for its own share.
float share_of(uint covered, vec4 shares) {
    float sum = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i)
        sum += samples == 1 || (covered & 1u << i) != 0 ? shares[i] : 0;
    return sum / samples;
}

/// For a sample at a position in sub-pixel steps. Every pass must agree on it.
bool is_cut_away(vec2 position, float depth) {
    precise vec2 point = position * frame.inverse_viewport_scale - 1;
    precise float side =
        fma(frame.cut_away.x, point.x, fma(frame.cut_away.y, point.y, fma(frame.cut_away.z, depth, frame.cut_away.w)));
    return sectioned && side > 0;
}

float distance_at(float depth) {
    vec2 ratio = frame.distance_from_depth.xz + frame.distance_from_depth.yw * depth;
    return ratio.x / ratio.y;
}

bool has_flag(uint material, uint flag) {
    return (frame.materials.at[material].flags & flag) != 0;
}

/// The number of the placed meshlet that a record lists.
uint number_of(Record record) {
    return record.meshlet - frame.kept_instances.at[record.slot].meshlet_from_number;
}

/// What an id has below its meshlet's number.
uint within_meshlet(uint id) {
    return id & (1u << triangle_bits) - 1;
}

uint sample_count() {
    return frame.extent.x * frame.extent.y * samples;
}

uint index_of_pixel(uvec2 pixel) {
    return pixel.y * frame.extent.x + pixel.x;
}

uint index_of_sample(uvec2 pixel, uint sample_index) {
    return index_of_pixel(pixel) * samples + sample_index;
}

vec4 unpack_fractions(uvec2 words) {
    return vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
}

#endif
