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

uvec2 ranks_of(DepthPlane plane) {
    return uvec2(rank_of(plane.farthest), rank_of(plane.nearest));
}

float depth_at(TileTriangle triangle, ivec2 pixel, ivec2 offset) {
    return depth_at(triangle.plane, vec2(pixel * steps_per_pixel + offset - triangle.plane.origin));
}

ivec3 edges_at(TileTriangle triangle, ivec2 pixel, uint sample_index) {
    ivec2 eighths = pixel * steps_per_pixel + sample_offset(sample_index) - tile_centre() >> eighth_bits;
    return triangle.edges + triangle.step_right * eighths.x + triangle.step_down * eighths.y;
}

/// A bit for each number from `low` up to but not including `high`.
uint bits_from(int low, int high) {
    return (1u << high) - (1u << low);
}

/// Under a pixel thick, on average.
bool is_sliver(ScreenTriangle triangle) {
    ivec2 size = size_of(bounds_of(triangle.a, triangle.b, triangle.c));
    return twice_area(triangle.a, triangle.b, triangle.c) < 2 * steps_per_pixel * int64_t(max(size.x, size.y));
}

/// Of the columns and rows of `in_tile`, those in which the triangle may cover a sample.
uvec2 lines_covered(TileTriangle triangle, Rectangle in_tile) {
    // In pixels: far more than a crossing within the tile can round by.
    const float margin = 1.0 / 1024;
    vec3 pixels_to_edge = -1 / (8 * vec3(triangle.step_right));
    uvec2 lines = uvec2(0);
    for (int y = in_tile.low.y; y < in_tile.high.y; ++y) {
        [[unroll]] for (uint i = 0; i < samples; ++i) {
            vec3 crossings = vec3(edges_at(triangle, tile_corner() + ivec2(0, y), i)) * pixels_to_edge;
            float first = in_tile.low.x;
            float last = in_tile.high.x - 1;
            [[unroll]] for (uint edge = 0; edge < 3; ++edge) {
                if (triangle.step_right[edge] > 0) first = max(first, ceil(crossings[edge] - margin));
                if (triangle.step_right[edge] < 0) last = min(last, floor(crossings[edge] + margin));
            }
            if (first <= last) lines |= uvec2(bits_from(int(first), int(last) + 1), 1u << y);
        }
    }
    return lines;
}

/// False if the triangle surely misses the tile. `lines` has a bit for each column that it may touch, and each row.
bool enter_tile(ScreenTriangle triangle, out TileTriangle entered, out uvec2 lines) {
    Rectangle pixels = pixels_in(bounds_of(triangle.a, triangle.b, triangle.c));
    Rectangle in_tile = Rectangle(max(pixels.low - tile_corner(), 0), min(pixels.high - tile_corner(), tile_size));
    if (is_empty(in_tile)) return false;

    EdgeSteps steps = edge_steps(triangle);
    ivec3 edges = ivec3(edge_at_centre(triangle.a, triangle.b), edge_at_centre(triangle.b, triangle.c),
                        edge_at_centre(triangle.c, triangle.a));
    entered = TileTriangle(triangle.id, edges, steps.right, steps.down, depth_plane(triangle));
    ivec3 most = edges + abs(entered.step_right) * (4 * tile_size.x) + abs(entered.step_down) * (4 * tile_size.y);
    if (!are_all_inside(most)) return false;

    // Slivers come by the thousand in a window's frame, and each covers hardly any of the samples in its bounds.
    lines = is_sliver(triangle)
                ? lines_covered(entered, in_tile)
                : uvec2(bits_from(in_tile.low.x, in_tile.high.x), bits_from(in_tile.low.y, in_tile.high.y));
    return lines.x != 0;
}

/// A bit for each of a pixel's samples that the triangle covers.
uint covered_samples(TileTriangle triangle, ivec2 pixel) {
    uint covered = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i)
        covered |= uint(are_all_inside(edges_at(triangle, pixel, i))) << i;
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
