// A triangle from each lane of a tile, in shared memory, and which of them each pixel has to look at.
#include "tile_triangle.glsl"

const uint tile_lanes = shade_tile_width * shade_tile_height;
const uint batch_words = tile_lanes / 32;

/// Lanes read different triangles at once, and an odd number of words spreads them over the memory's banks.
struct BatchItem {
    TileTriangle triangle;
    uint padding;
};

shared BatchItem batch[tile_lanes];

// A bit for each triangle that may touch a column of pixels, or a row. As with the strips, a pixel's are those in
// both, so a small triangle costs only the lanes that it is near.
shared uint by_column[batch_words][shade_tile_width];
shared uint by_row[batch_words][shade_tile_height];

void clear_batch() {
    uvec2 own = gl_LocalInvocationID.xy;
    if (own.y < batch_words) by_column[own.y][own.x] = 0;
    if (own.x < batch_words) by_row[own.x][own.y] = 0;
}

void put_in_batch(TileTriangle triangle, uvec2 lines) {
    uint word = gl_LocalInvocationIndex / 32;
    uint bit = 1u << gl_LocalInvocationIndex % 32;
    batch[gl_LocalInvocationIndex].triangle = triangle;
    for (; lines.x != 0; lines.x &= lines.x - 1) atomicOr(by_column[word][findLSB(lines.x)], bit);
    for (; lines.y != 0; lines.y &= lines.y - 1) atomicOr(by_row[word][findLSB(lines.y)], bit);
}

/// One word's worth of the triangles that may cover the lane's pixel.
uint own_triangles(uint word) {
    return by_column[word][gl_LocalInvocationID.x] & by_row[word][gl_LocalInvocationID.y];
}
