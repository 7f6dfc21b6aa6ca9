// What the passes that blend keep in GPU memory.
#ifndef CULLIS_RENDER_LAYOUT_BLEND_H
#define CULLIS_RENDER_LAYOUT_BLEND_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::Uints;
#endif

/// The image is cut into columns, and apart from that into rows, each of whole tiles and at most this many. A strip has
/// a bit for each blended record that may touch it, so a tile's records are those of both its column and its row.
const uint max_strips = 256u;
const uint records_per_word = 32u;

CULLIS_ARRAY(Uvec2s, uvec2, 8);

struct Blending {
    /// Each column's words, and then each row's.
    Uints strips;
    /// For each record, a bit for each triangle that may cover a sample, in four words.
    Uints triangle_masks;
    /// For each record, the least and the greatest rank of those triangles' depths.
    Uvec2s ranks;
    /// For each tile, whether `veils` holds anything there.
    Uints veiled_tiles;
    /// For each pixel, what its layers add, and what share of each sample they let through; see veil.glsl.
    Uvec2s veils;
    uvec2 strip_counts;
    uvec2 tiles_per_strip;
    uint words_per_strip;
    uint padding;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
