// What the renderer's C++ hands its shaders. Both compile this file.
#ifndef CULLIS_RENDER_LAYOUT_H
#define CULLIS_RENDER_LAYOUT_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstUints, cull::FrameResults, cull::KeptInstances, cull::Meshlets, cull::Records, cull::Uints;
#endif

// ---- The scene

struct Vertex {
    vec3 position;
    /// The unit normal, folded onto an octahedron, as two signed 16-bit fractions; or `flat_normal`.
    uint normal;
};

/// Shade with the triangle's own normal. No fraction is -32768, so no other normal packs to this.
const uint flat_normal = 0x80008000u;

/// A triangle is one word: its three corners, from the lowest byte up.
const uint corner_bits = 8u;

struct Material {
    vec3 base_colour;
    float metallic;
    vec3 emissive;
    float roughness;
};

// The culler's bins.
const uint single_sided_bin = 0u;
const uint double_sided_bin = 1u;
const uint bin_count = 2u;

CULLIS_CONST_ARRAY(Vertices, Vertex, 16);
CULLIS_CONST_ARRAY(Materials, Material, 16);

// ---- The rasteriser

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
const uint lanes_per_team = 16u;

CULLIS_ARRAY(ScreenTriangles, ScreenTriangle, 8);
CULLIS_ARRAY(Samples, uint64_t, 8);

// ---- A frame

/// A vector that is linear over the image: `centre + x * across + y * down`, with x and y from -1 to 1.
struct ImageVector {
    vec3 centre;
    vec3 across;
    vec3 down;
};

struct Frame {
    mat4 clip_from_relative;
    uvec2 extent;
    /// Half the extent, in sub-pixel steps.
    vec2 viewport_scale;
    /// The largest |x / w| and |y / w| that need no clipping.
    vec2 guard_band;

    Meshlets meshlets;
    Vertices vertices;
    ConstUints triangles;
    Materials materials;
    ConstUints material_bins;

    FrameResults culled;
    Records records;
    KeptInstances kept_instances;
    ConstUints owners;

    Samples visibility;
    Uints colour;
    /// Phase one's, then phase two's.
    Uints queue_counts;
    ScreenTriangles queued;
    /// Queue Q is `queued` from its start to the next one's.
    uint queue_starts[queue_count + 1u];  // NOLINT(modernize-avoid-c-arrays)

    /// The ray through a point of the image, relative to the camera.
    ImageVector ray_origin;
    ImageVector ray_direction;
    /// Unit vectors.
    vec3 up;
    vec3 to_sun;
};

// ---- Passes

// Specialisation constants' ids.
const uint samples_id = 0u;
const uint meshlet_workgroup_size_id = 1u;
const uint meshlet_subgroups_id = 2u;
const uint constant_count = 3u;

/// Of the passes whose lanes stride over an array.
const uint linear_workgroup_size = 128u;
const uint shade_tile_width = 16u;
const uint shade_tile_height = 8u;

struct RasterPass {
    uint phase;
};

struct ExportPass {
    Uints target;
    /// Ids if 1, depth if 0.
    uint exports_ids;
};

/// Copies `count` elements, each of `element_words` words, to their indices in an array.
struct ScatterPass {
    ConstUints indices;
    ConstUints elements;
    Uints target;
    uint count;
    uint element_words;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
