// Finds which triangles of each blended record may cover a sample, and marks the record in the strips that they touch.
// A workgroup takes as many records as a word has bits, so it writes whole words, and nothing needs clearing.
#version 460

#include "pieces.glsl"

const uint lanes_per_record = 8;

layout(local_size_x = records_per_word * lanes_per_record) in;

/// Each record's first column and row, and, negated so that all four are minima, its last.
shared ivec4 reaches[records_per_word];
shared uvec2 ranks[records_per_word];
shared uint masks[records_per_word * mask_words];

const ivec4 nowhere = ivec4(max_strips);

/// Exact for a small triangle. Where many crowd into a tile, most fall between its samples.
bool may_cover_a_sample(ScreenTriangle triangle) {
    Rectangle bounds = bounds_of(triangle.a, triangle.b, triangle.c);
    if (!is_small(bounds)) return true;
    for (uint i = 0; i < samples; ++i) {
        Rectangle pixels = pixels_in(bounds, sample_offset(i), sample_offset(i));
        for (int y = pixels.low.y; y < pixels.high.y; ++y) {
            for (int x = pixels.low.x; x < pixels.high.x; ++x) {
                ivec3 edges = edge_values(triangle, ivec2(x, y) * steps_per_pixel + sample_offset(i));
                if (are_all_inside(edges)) return true;
            }
        }
    }
    return false;
}

void find_reach(uint record, uint first_triangle) {
    uint own = record % records_per_word;
    Drawing drawing = blended_drawing(record);
    Rectangle pixels = Rectangle(ivec2(frame.extent), ivec2(0));
    vec2 depths = vec2(1, 0);
    for (uint index = first_triangle; index < triangle_count(drawing.meshlet); index += lanes_per_record) {
        Pieces pieces = pieces_of(drawing, index);
        [[dont_unroll]] for (uint piece = 0; piece < pieces.count; ++piece) {
            ScreenTriangle triangle;
            if (!set_up(drawing, index, pieces, piece, triangle) || !may_cover_a_sample(triangle)) continue;
            Rectangle touched = pixels_in(bounds_of(triangle.a, triangle.b, triangle.c));
            pixels = Rectangle(min(pixels.low, touched.low), max(pixels.high, touched.high));
            DepthPlane plane = depth_plane(triangle);
            depths = vec2(min(depths.x, plane.farthest), max(depths.y, plane.nearest));
            atomicOr(masks[own * mask_words + index / 32], 1u << index % 32);
        }
    }
    if (is_empty(pixels)) return;
    atomicMin(ranks[own].x, rank_of(depths.x));
    atomicMax(ranks[own].y, rank_of(depths.y));
    ivec2 strip_size = tile_size * ivec2(frame.blending.tiles_per_strip);
    ivec4 reach = ivec4(pixels.low / strip_size, -((pixels.high - 1) / strip_size));
    [[unroll]] for (uint i = 0; i < 4; ++i)
        atomicMin(reaches[own][i], reach[i]);
}

uint word_of(uint strip) {
    bool is_row = strip >= frame.blending.strip_counts.x;
    int place = int(is_row ? strip - frame.blending.strip_counts.x : strip);
    uint word = 0;
    for (uint bit = 0; bit < records_per_word; ++bit) {
        ivec2 reach = is_row ? reaches[bit].yw : reaches[bit].xz;
        word |= uint(place >= reach.x && place <= -reach.y) << bit;
    }
    return word;
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint records = blended_records().count;
    uint word = gl_WorkGroupID.x;
    if (word * records_per_word >= records) return;
    do {
        if (lane < records_per_word) reaches[lane] = nowhere;
        if (lane < records_per_word) ranks[lane] = uvec2(none, 0);
        if (lane < masks.length()) masks[lane] = 0;
        barrier();
        uint record = word * records_per_word + lane / lanes_per_record;
        if (record < records) find_reach(record, lane % lanes_per_record);
        barrier();

        if (lane < masks.length()) frame.blending.triangle_masks.at[word * masks.length() + lane] = masks[lane];
        if (lane < records_per_word) frame.blending.ranks.at[word * records_per_word + lane] = ranks[lane];
        uvec2 counts = frame.blending.strip_counts;
        for (uint strip = lane; strip < counts.x + counts.y; strip += gl_WorkGroupSize.x) {
            strip_word(strip, word) = word_of(strip);
        }
        barrier();
        word += gl_NumWorkGroups.x;
    } while (word * records_per_word < records);
}
