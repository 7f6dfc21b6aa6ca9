// A triangle as one tile sees it, and the samples that it covers there.
//
// Samples lie on a grid of eighths of a pixel. Counted in those from the tile's centre, an edge's value changes by
// under 2^23 × (64 + 32) across the tile, so 32 bits decide exactly what the rasteriser would, for a triangle of any
// size.
#include "pieces.glsl"

const int eighth_bits = int(sub_pixel_bits) - 3;

struct TileTriangle {
    uint id;
    /// At least 0 inside, at the tile's centre; and their change with each eighth.
    ivec3 edges;
    ivec3 step_right;
    ivec3 step_down;
    DepthPlane plane;
};

ivec2 tile_corner() {
    return ivec2(gl_WorkGroupID.xy) * tile_size;
}

/// In sub-pixel steps.
ivec2 tile_centre() {
    return (tile_corner() + tile_size / 2) * steps_per_pixel;
}

int edge_at_centre(ivec2 from, ivec2 to) {
    const int64_t out_of_reach = 1 << 30;
    int64_t value = twice_area(from, to, tile_centre()) - edge_bias(to - from);
    return int(clamp(value >> eighth_bits, -out_of_reach, out_of_reach));
}

/// False if the triangle surely misses the tile. `in_tile` is the pixels that it may touch, from the tile's corner.
bool enter_tile(ScreenTriangle triangle, out TileTriangle entered, out Rectangle in_tile) {
    Rectangle pixels = pixels_in(bounds_of(triangle.a, triangle.b, triangle.c));
    in_tile = Rectangle(max(pixels.low - tile_corner(), 0), min(pixels.high - tile_corner(), tile_size));
    if (is_empty(in_tile)) return false;

    EdgeSteps steps = edge_steps(triangle);
    ivec3 edges = ivec3(edge_at_centre(triangle.a, triangle.b), edge_at_centre(triangle.b, triangle.c),
                        edge_at_centre(triangle.c, triangle.a));
    entered = TileTriangle(triangle.id, edges, steps.right, steps.down, depth_plane(triangle));
    ivec3 most = edges + abs(entered.step_right) * (4 * tile_size.x) + abs(entered.step_down) * (4 * tile_size.y);
    return are_all_inside(most);
}

uvec2 ranks_of(DepthPlane plane) {
    return uvec2(rank_of(plane.farthest), rank_of(plane.nearest));
}

float depth_at(TileTriangle triangle, ivec2 pixel, ivec2 offset) {
    return depth_at(triangle.plane, vec2(pixel * steps_per_pixel + offset - triangle.plane.origin));
}

/// A bit for each of a pixel's samples that the triangle covers.
uint covered_samples(TileTriangle triangle, ivec2 pixel) {
    uint covered = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        ivec2 eighths = pixel * steps_per_pixel + sample_offset(i) - tile_centre() >> eighth_bits;
        ivec3 edges = triangle.edges + triangle.step_right * eighths.x + triangle.step_down * eighths.y;
        covered |= uint(are_all_inside(edges)) << i;
    }
    return covered;
}

/// Those of them where it is neither behind the opaque surface nor cut away.
uint visible_samples(TileTriangle triangle, ivec2 pixel, vec4 opaque_depths) {
    uint covered = covered_samples(triangle, pixel);
    if (covered == 0) return 0;
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        float depth = depth_at(triangle, pixel, sample_offset(i));
        bool is_hidden = depth < opaque_depths[i] || is_cut_away(pixel * steps_per_pixel + sample_offset(i), depth);
        covered &= ~(uint(is_hidden) << i);
    }
    return covered;
}
