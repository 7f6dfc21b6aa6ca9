// The blended records, and the pieces that clipping leaves of their triangles.
#ifndef CULLIS_RENDER_PIECES_GLSL
#define CULLIS_RENDER_PIECES_GLSL

#include "compute/drawing.glsl"

const uint mask_words = (1u << triangle_bits) / 32;
const ivec2 tile_size = ivec2(shade_tile_width, shade_tile_height);

/// A bin that does not occlude is listed in phase two alone.
Range blended_records() {
    return frame.culled.at[0].phases[1].bins[blended_bin];
}

Drawing blended_drawing(uint record) {
    return drawing_of(frame.records.at[blended_records().first + record]);
}

/// Depth as layers are ordered by it: without its two lowest bits, nor its two highest, which are clear.
uint rank_of(float depth) {
    return floatBitsToUint(depth) >> 2;
}

/// Whether two ranges of ranks, each its least and its greatest, have one in common.
bool overlap(uvec2 a, uvec2 b) {
    return a.x <= b.y && b.x <= a.y;
}

#define strip_word(strip, word) frame.blending.strips.at[(strip) * frame.blending.words_per_strip + (word)]

/// A lane has one triangle's at a time, since those of a clipped triangle are in `polygon`.
struct Pieces {
    uint count;
    bool is_clipped;
    mat3x4 corners;
};

Pieces pieces_of(Drawing drawing, uint index) {
    mat3x4 corners = clip_corners(drawing, index);
    if (is_inside_all(corners[0]) && is_inside_all(corners[1]) && is_inside_all(corners[2])) {
        return Pieces(1, false, corners);
    }
    clip_triangle(corners);
    return Pieces(max(polygon_size, 2) - 2, true, corners);
}

bool set_up(Drawing drawing, uint index, Pieces pieces, uint piece, out ScreenTriangle triangle) {
    ScreenVertex corners[3];
    [[unroll]] for (uint i = 0; i < 3; ++i)
        corners[i] = pieces.is_clipped ? polygon_corner(i == 0 ? 0 : piece + i) : to_screen(pieces.corners[i]);
    return set_up(drawing, index, corners[0], corners[1], corners[2], triangle);
}

#endif
