// What the passes that show the culling are handed.
#ifndef CULLIS_RENDER_LAYOUT_INSPECTION_H
#define CULLIS_RENDER_LAYOUT_INSPECTION_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstUints, cull::Uints;
#endif

// The values of Show that tint the image.
const uint show_phase = 1u;
const uint show_instance = 2u;
const uint show_meshlet = 3u;
const uint show_triangle = 4u;
const uint show_pyramid = 5u;
const uint show_light_count = 7u;

const uint box_edges = 12u;

struct Inspection {
    /// The frozen camera's, or else the frame's.
    mat4 culled_clip_from_relative;
    /// Of the frozen camera's frustum: at its near plane, and then further along.
    vec3 frustum_corners[8];  // NOLINT(modernize-avoid-c-arrays)

    /// Each sample's, as exported.
    Uints depths;
    /// For each placed meshlet and then each slot: 0 if it was not drawn, or else a bit for each phase that drew it.
    Uints drawn;
    ConstUints pyramid_texels;
    uint pyramid_width;
    uint pyramid_texel_pixels;
    uint show;
    uint is_frozen;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
