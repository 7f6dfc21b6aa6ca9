// Builds six levels of the depth pyramid. A workgroup reduces a square of the source to one texel.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "pyramid.glsl"

layout(local_size_x = block_size) in;

layout(push_constant, scalar) uniform Constants {
    PyramidPass pass;
};

/// A workgroup's side, in texels of its first level.
const uint tile_size = 1u << (pyramid_levels_per_pass - 1);
const uint texels_per_lane = tile_size * tile_size / block_size;

/// Each level stays in place: its texel (x, y) is at (x, y) times its spacing, over the first of the four it reduces.
shared float tile[tile_size][tile_size + 1];

/// Past the source's edge, the edge repeats. That keeps odd sizes exact: a texel that hangs over the edge holds the
/// edge already, so no minimum changes.
float source_depth(uvec2 pixel, uint sample_index) {
    pixel = min(pixel, pass.source_extent - 1);
    return pass.source.at[pixel.y * pass.row_stride + pixel.x * pass.pixel_stride + sample_index * pass.sample_stride];
}

void store(uint step, uvec2 in_tile, float depth) {
    tile[in_tile.y << step][in_tile.x << step] = depth;
    uint level = pass.first_level + step;
    uvec2 texel = gl_WorkGroupID.xy * (tile_size >> step) + in_tile;
    if (level < pass.frames.at[0].pyramid_level_count && all(lessThanEqual(texel, last_texel(pass.frames, level)))) {
        pass.frames.at[0].pyramid.at[texel_index(pass.frames, level, texel)] = depth;
    }
}

uvec2 in_square(uint index, uint side) {
    return uvec2(index % side, index / side);
}

void reduce_source() {
    // The samples are the outer loop, so that a lane has all its pixels' loads in flight at once.
    vec4 farthest = vec4(1);
    for (uint sample_index = 0; sample_index < pass.samples; ++sample_index) {
        [[unroll]] for (uint i = 0; i < texels_per_lane; ++i) {
            uvec2 texel =
                gl_WorkGroupID.xy * tile_size + in_square(i * block_size + gl_LocalInvocationIndex, tile_size);
            [[unroll]] for (uint corner = 0; corner < 4; ++corner) {
                farthest[i] = min(farthest[i], source_depth(2 * texel + in_square(corner, 2), sample_index));
            }
        }
    }
    [[unroll]] for (uint i = 0; i < texels_per_lane; ++i) {
        store(0, in_square(i * block_size + gl_LocalInvocationIndex, tile_size), farthest[i]);
    }
}

void reduce_tile(uint step) {
    uint side = tile_size >> step;
    if (gl_LocalInvocationIndex >= side * side) return;
    uvec2 in_tile = in_square(gl_LocalInvocationIndex, side);
    uvec2 first = in_tile << step;
    uvec2 second = first + (1u << (step - 1));
    store(step, in_tile,
          min(min(tile[first.y][first.x], tile[first.y][second.x]),
              min(tile[second.y][first.x], tile[second.y][second.x])));
}

void main() {
    reduce_source();
    [[unroll]] for (uint step = 1; step < pyramid_levels_per_pass; ++step) {
        barrier();
        reduce_tile(step);
    }
}
