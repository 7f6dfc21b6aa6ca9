// Builds the whole depth pyramid in one dispatch, from a BUFFER, an IMAGE or a MULTISAMPLED image. A workgroup reduces
// a square of pixels to one texel, and folds that into the few levels above with atomics, so none waits for another.
#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require

#include "passes.h"

layout(local_size_x = block_size) in;

layout(push_constant, scalar) uniform Constants {
    PyramidPass pass;
};

#define setup pass.setups.at[0]
#include "pyramid.glsl"

#if defined(BUFFER)
float depth_at(uvec2 pixel, uint sample_index) {
    return pass.source.at[pixel.y * pass.row_stride + pixel.x * pass.pixel_stride + sample_index * pass.sample_stride];
}
#elif defined(IMAGE)
layout(binding = 0) uniform texture2D depth_image;
float depth_at(uvec2 pixel, uint sample_index) {
    return texelFetch(depth_image, ivec2(pixel), 0).r;
}
#else
layout(binding = 0) uniform texture2DMS depth_image;
float depth_at(uvec2 pixel, uint sample_index) {
    return texelFetch(depth_image, ivec2(pixel), int(sample_index)).r;
}
#endif

/// A workgroup's side, in texels of level 0.
const uint tile_size = 1u << (pyramid_tile_levels - 1);
const uint texels_per_lane = tile_size * tile_size / block_size;

/// Each level stays in place: its texel (x, y) is at (x, y) times its spacing, over the first of the four it reduces.
shared uint tile[tile_size][tile_size + 1];

uvec2 in_square(uint index, uint side) {
    return uvec2(index % side, index / side);
}

/// The key of a texel of level 0. Past the viewport's edge, the edge repeats. That keeps odd sizes exact: a texel that
/// hangs over the edge holds the edge already, so no minimum changes.
uint key_under(uvec2 texel, const uint samples) {
    float sign = towards_camera();
    float farthest = 1;
    [[unroll]] for (uint corner = 0; corner < 4; ++corner) {
        uvec2 pixel = pass.origin + min(2 * texel + in_square(corner, 2), setup.screen.extent - 1);
        for (uint i = 0; i < samples; ++i) farthest = min(farthest, sign * depth_at(pixel, i));
    }
    // A fragment up to a step behind a stored depth can round to it and tie. A second step covers reading it back.
    return key_of(sign * (farthest - 2 * pass.depth_step));
}

void store(uint pyramid_level, uvec2 in_tile, uint key) {
    tile[in_tile.y << pyramid_level][in_tile.x << pyramid_level] = key;
    uvec2 texel = gl_WorkGroupID.xy * (tile_size >> pyramid_level) + in_tile;
    if (all(lessThanEqual(texel, last_texel(pyramid_level)))) setup.pyramid.at[texel_index(pyramid_level, texel)] = key;
}

void reduce_source(const uint samples) {
    uint keys[texels_per_lane];
    [[unroll]] for (uint i = 0; i < texels_per_lane; ++i) {
        uvec2 in_tile = in_square(i * block_size + gl_LocalInvocationIndex, tile_size);
        keys[i] = key_under(gl_WorkGroupID.xy * tile_size + in_tile, samples);
    }
    [[unroll]] for (uint i = 0; i < texels_per_lane; ++i) {
        store(0, in_square(i * block_size + gl_LocalInvocationIndex, tile_size), keys[i]);
    }
}

void reduce_tile(uint pyramid_level) {
    uint side = tile_size >> pyramid_level;
    if (gl_LocalInvocationIndex >= side * side) return;
    uvec2 in_tile = in_square(gl_LocalInvocationIndex, side);
    uvec2 first = in_tile << pyramid_level;
    uvec2 second = first + (1u << (pyramid_level - 1));
    store(pyramid_level, in_tile,
          min(min(tile[first.y][first.x], tile[first.y][second.x]),
              min(tile[second.y][first.x], tile[second.y][second.x])));
}

void main() {
    // With the usual counts as constants, a lane has all its loads in flight at once.
    if (pass.samples == 1) {
        reduce_source(1);
    } else if (pass.samples == 4) {
        reduce_source(4);
    } else {
        reduce_source(pass.samples);
    }
    [[unroll]] for (uint pyramid_level = 1; pyramid_level < pyramid_tile_levels; ++pyramid_level) {
        barrier();
        reduce_tile(pyramid_level);
    }
    barrier();

    uint above = pyramid_tile_levels + gl_LocalInvocationIndex;
    if (above < setup.pyramid_level_count) {
        atomicMin(setup.pyramid.at[texel_index(above, gl_WorkGroupID.xy >> gl_LocalInvocationIndex + 1)], tile[0][0]);
    }
}
