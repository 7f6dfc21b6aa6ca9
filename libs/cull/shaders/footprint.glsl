// Where on the screen a box's contents can land, and whether a sample is there.
#ifndef CULLIS_CULL_FOOTPRINT_GLSL
#define CULLIS_CULL_FOOTPRINT_GLSL

#include "clip_box.glsl"

struct Footprint {
    /// False if the box reaches the camera's plane or is too large for floats. Then the rest means nothing.
    bool is_bounded;
    /// In pixels, around every vertex as the rasteriser snaps it.
    vec2 low;
    vec2 high;
    /// The least and the greatest z/w.
    vec2 depths;
};

/// A bound on the error of x/w, y/w and z/w, where they are at most `magnitude` and w is at least `least_w`, by
/// (x + dx) / (w + dw) - x / w = (dx - dw x / w) / (w + dw).
vec3 projection_error(vec4 error, vec3 magnitude, float least_w) {
    return (error.xyz + error.w * magnitude) / least_w;
}

vec2 to_pixels(vec2 projected) {
    return projected * setup.screen.scale + setup.screen.centre;
}

Footprint footprint_of(ClipBox box) {
    // Where w is positive throughout, a ratio to w is extreme at a corner.
    vec3 low;
    vec3 high;
    float least_w;
    [[unroll]] for (uint i = 0; i < 8; ++i) {
        vec3 signs = vec3(uvec3(i, i >> 1, i >> 2) & 1) * 2 - 1;
        vec4 corner = box.centre + box.half_axes * signs;
        vec3 projected = corner.xyz / corner.w;
        low = i == 0 ? projected : min(low, projected);
        high = i == 0 ? projected : max(high, projected);
        least_w = i == 0 ? corner.w : min(least_w, corner.w);
    }
    least_w -= box.error.w;
    vec3 margin = projection_error(box.error, max(abs(low), abs(high)), least_w);
    low -= margin;
    high += margin;

    // A viewport of negative height swaps the ends.
    vec2 a = to_pixels(low.xy);
    vec2 b = to_pixels(high.xy);
    bool is_bounded = least_w > 0 && all(lessThan(margin, vec3(1e30)));
    return Footprint(is_bounded, min(a, b) - setup.screen.padding, max(a, b) + setup.screen.padding,
                     vec2(low.z, high.z));
}

/// Whether the host has said where the samples are.
bool samples_are_known() {
    return setup.screen.samples == 1 || setup.screen.samples == 4;
}

/// Vulkan's standard positions.
vec2 sample_position(uint index) {
    if (setup.screen.samples == 1) return vec2(0.5);
    return vec2(uvec2(four_sample_xs, four_sample_ys) >> 4 * index & 0xF) / 8;
}

bool covers_no_sample(Footprint footprint) {
    if (!footprint.is_bounded || !samples_are_known()) return false;
    for (uint i = 0; i < setup.screen.samples; ++i) {
        vec2 position = sample_position(i);
        if (all(lessThanEqual(ceil(footprint.low - position), footprint.high - position))) return false;
    }
    return true;
}

#endif
