// Composites the blended layers in front of opaque depth, which is the visibility buffer's unless it is the HARDWARE's:
// a workgroup a tile, and a lane a pixel.
//
// Each round walks the tile's triangles, keeps every pixel's few nearest layers behind those of the last round, and
// shades them front to back. Layers are ordered by depth and id, so the order of the walk cannot matter.
#version 460

#include "layers.glsl"
#include "tile_walk.glsl"

#ifdef HARDWARE
#include "hardware/targets.glsl"

float opaque_depth(uvec2 pixel, uint sample_index) {
    return texelFetch(depth_target, ivec2(pixel), int(sample_index)).r;
}
#else
layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

float opaque_depth(uvec2 pixel, uint sample_index) {
    return uintBitsToFloat(frame.visibility.at[index_of_sample(pixel, sample_index)].y);
}
#endif

/// A longer list saves walks and takes registers, which pays where each pixel meets the triangles of four samples.
const uint layers_per_round = samples == 1 ? 8 : 16;
/// Rounds cost the square of the layers, so after this many, one more walk sums the rest. It is enough for 32 surfaces
/// where each of four samples has a triangle of its own.
const uint sorted_rounds = 128 / layers_per_round;
/// Through less than this, further layers could change an sRGB step by at most one, next to black, and are left out.
const float least_clearness = 1.0 / 4096;

vec4 opaque_depths;
/// This layer and all in front of it are composited. 0 when the pixel is finished.
Layer last_composited;

/// Those through which a further layer could show, a bit each.
uint open_samples = ~0u;

bool sums_the_rest;
Sums rest;
/// Nearest first, and 0 where there is none.
Layer nearest[layers_per_round];

uvec2 wanted_ranks() {
    if (last_composited == 0) return uvec2(none, 0);
    float farthest = opaque_depths[0];
    [[unroll]] for (uint i = 1; i < samples; ++i)
        farthest = min(farthest, opaque_depths[i]);
    return uvec2(max(rank_of(farthest), rank_of(nearest[layers_per_round - 1])), rank_of(last_composited));
}

void meet(TileTriangle triangle) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint covered = visible_samples(triangle, pixel, opaque_depths);
    if ((covered & open_samples) == 0) return;
    Layer layer = layer_of(depth_at(triangle, pixel, ivec2(steps_per_pixel / 2)), triangle.id, covered);
    if (layer >= last_composited) return;
    if (sums_the_rest) {
        add_to_sums(rest, layer);
        return;
    }
    [[unroll]] for (uint i = 0; i < layers_per_round; ++i) {
        Layer farther = min(nearest[i], layer);
        nearest[i] = max(nearest[i], layer);
        layer = farther;
    }
}

Layer take_nearest() {
    Layer layer = nearest[0];
    [[unroll]] for (uint i = 0; i < layers_per_round; ++i)
        nearest[i] = i + 1 < layers_per_round ? nearest[i + 1] : 0;
    return layer;
}

void composite_round(inout Veil veil) {
    bool may_have_more = nearest[layers_per_round - 1] != 0;
    bool is_opaque = false;
    while (nearest[0] != 0 && !is_opaque) {
        last_composited = take_nearest();
        add_layer(veil, last_composited);
        is_opaque = share_of(~0u, veil.clearness) < least_clearness;
    }
    if (is_opaque || !may_have_more) last_composited = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i)
        open_samples &= ~(uint(veil.clearness[i] < least_clearness) << i);
}

void main() {
    Words first = words_from(gl_LocalInvocationIndex);
    bool has_records = any_in_tile(first.records != 0);
    if (gl_LocalInvocationIndex == 0) tile_is_veiled = uint(has_records);
    if (!has_records) return;

    uvec2 pixel = gl_GlobalInvocationID.xy;
    bool is_in_image = all(lessThan(pixel, frame.extent));
    [[unroll]] for (uint i = 0; i < samples; ++i)
        opaque_depths[i] = opaque_depth(min(pixel, frame.extent - 1), i);
    last_composited = is_in_image ? ~Layer(0) : 0;
    rest = no_sums;

    Veil veil = no_veil;
    uint round = 0;
    do {
        sums_the_rest = round++ == sorted_rounds;
        [[unroll]] for (uint i = 0; i < layers_per_round; ++i)
            nearest[i] = 0;
        walk_tile(first);
        composite_round(veil);
    } while (any_in_tile(last_composited != 0));

    if (sums_the_rest) add_sums(veil, rest);
    if (is_in_image) store_veil(pixel, veil);
}
