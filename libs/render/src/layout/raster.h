// The compute rasteriser's samples, triangles and queues.
#ifndef CULLIS_RENDER_LAYOUT_RASTER_H
#define CULLIS_RENDER_LAYOUT_RASTER_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
#endif

const uint sub_pixel_bits = 8u;

/// A sample of the visibility buffer is 64 bits: depth, above a placed meshlet's number, above these bits of
/// triangle. The greatest wins, so the nearest does, and of an exact tie the higher slot. 0 is empty.
const uint triangle_bits = 7u;

/// Triangles are clipped this many pixels from the image's centre, which is past the edge of the largest image.
const float guard_band_pixels = 12288.0f;

/// A triangle on the screen, wound clockwise.
struct ScreenTriangle {
    /// In sub-pixel steps.
    ivec2 a;
    ivec2 b;
    ivec2 c;
    vec3 depths;
    /// The low word of its samples.
    uint id;
};

/// A triangle too large for one lane waits in one of these queues. In queue Q, 4^Q teams of lanes share it.
const uint queue_count = 7u;
const uint lanes_per_team = 8u;
/// Each phase fills and drains the queues with opaque triangles, and then with masked ones.
const uint max_queue_fillings = 4u;

CULLIS_ARRAY(ScreenTriangles, ScreenTriangle, 8);
/// The low word, then the high.
CULLIS_ARRAY(Samples, uvec2, 8);

struct RasterPass {
    uint phase;
    uint bin;
    /// Which of the frame's fillings of the queues this is.
    uint filling;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
