// The occlusion test. Every step errs towards drawing.
#include "block.glsl"
#include "clip_box.glsl"
#include "pyramid.glsl"

/// Bounds on x/w, y/w and depth.
struct Projection {
    vec3 low;
    vec3 high;
};

/// Bounds whatever a rasteriser can make of the box's contents. False, with no bounds, if the box reaches the
/// camera's plane or is too large for floats.
bool project(ClipBox box, out Projection bounds) {
    float least_w = box.centre.w - abs(box.half_axes[0].w) - abs(box.half_axes[1].w) - abs(box.half_axes[2].w);
    least_w -= box.error.w;
    if (!(least_w > 0)) return false;

    // Where w is positive throughout, a ratio to w is extreme at a corner.
    for (uint i = 0; i < 8; ++i) {
        vec3 signs = vec3(uvec3(i, i >> 1, i >> 2) & 1) * 2 - 1;
        vec4 corner = box.centre + box.half_axes * signs;
        vec3 projected = corner.xyz / corner.w;
        bounds.low = i == 0 ? projected : min(bounds.low, projected);
        bounds.high = i == 0 ? projected : max(bounds.high, projected);
    }

    // (x + dx) / (w + dw) - x / w = (dx - dw x / w) / (w + dw)
    vec3 margin = (box.error.xyz + box.error.w * max(abs(bounds.low), abs(bounds.high))) / least_w;
    bounds.low -= margin;
    bounds.high += margin;
    return all(lessThan(margin, vec3(1e30)));
}

/// The finest level at which the pixels span at most two texels each way.
uint level_for(uvec2 first_pixel, uvec2 last_pixel) {
    // At most 2^(L+1) apart always fits level L, and more than twice that never does.
    uvec2 apart = last_pixel - first_pixel;
    uint level = max(findMSB(max(max(apart.x, apart.y), 1u) - 1) - 1, 0);
    bool fits = all(lessThanEqual(texel_of(last_pixel, level), texel_of(first_pixel, level) + 1));
    return fits ? level : level + 1;
}

float farthest_depth(uvec2 first_pixel, uvec2 last_pixel) {
    uint level = level_for(first_pixel, last_pixel);
    uvec2 first = texel_of(first_pixel, level);
    uvec2 last = texel_of(last_pixel, level);
    uint top = texel_index(pass.frames, level, first);
    uint bottom = texel_index(pass.frames, level, uvec2(first.x, last.y));
    uint right = last.x - first.x;
    return min(min(frame.pyramid.at[top], frame.pyramid.at[top + right]),
               min(frame.pyramid.at[bottom], frame.pyramid.at[bottom + right]));
}

/// Whether all of the box is strictly behind what phase one drew. A rasteriser keeps a sample's depth within its
/// triangle's range, so the nearest corner bounds it; and a tie is not hidden, since a tie can win the sample.
bool occluded(ClipBox box) {
    Projection bounds;
    if (!project(box, bounds)) return false;

    // Snapping moves a vertex by less than a step, and adding the image's centre rounds once more on each side.
    vec2 size = vec2(frame.extent);
    vec2 padding = frame.sub_pixel_step + 4 * unit_roundoff * size;
    uvec2 first_pixel = uvec2(clamp((0.5 * bounds.low.xy + 0.5) * size - padding, vec2(0), size - 1));
    uvec2 last_pixel = uvec2(clamp((0.5 * bounds.high.xy + 0.5) * size + padding, vec2(0), size - 1));
    return bounds.high.z < farthest_depth(first_pixel, last_pixel);
}
