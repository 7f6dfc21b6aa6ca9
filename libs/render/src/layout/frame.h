// What every pass of a frame reads. Both C++ and GLSL compile the headers of this folder.
#ifndef CULLIS_RENDER_LAYOUT_FRAME_H
#define CULLIS_RENDER_LAYOUT_FRAME_H

#include "layout/blend.h"
#include "layout/inspection.h"
#include "layout/lights.h"
#include "layout/pipelines.h"
#include "layout/raster.h"
#include "layout/scene.h"
#include "layout/shadows.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::FrameResults, cull::Instances, cull::KeptInstances, cull::Meshes, cull::Meshlets, cull::Records;
#endif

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
    vec2 inverse_viewport_scale;
    /// The largest |x / w| and |y / w| that need no clipping.
    vec2 guard_band;

    /// Samples where the dot product of this and (x/w, y/w, z/w, 1) is above 0 are cut away.
    vec4 cut_away;
    /// The same plane, relative to the camera, with a normal of unit length.
    vec4 section;

    Instances instances;
    Meshes meshes;
    uint slot_count;
    uint placed_meshlets;
    Meshlets meshlets;
    Vertices vertices;
    ConstUints triangles;
    Materials materials;
    Texturings texturing;
    TextureTransforms texture_transforms;

    FrameResults culled;
    Records records;
    KeptInstances kept_instances;
    ConstUints owners;

    Samples visibility;
    Uints colour;
    /// A count for each queue, for each of a frame's fillings.
    Uints queue_counts;
    ScreenTriangles queued;
    /// Queue Q is `queued` from its start to the next one's.
    uint queue_starts[queue_count + 1u];  // NOLINT(modernize-avoid-c-arrays)

    /// Each sample's id, or `none`, as exported. It is there when a pass needs it and has no visibility buffer to read.
    Uints surfaces;

    Blending blending;
    Lighting lighting;
    Shadowing shadowing;
    Inspection inspection;

    /// What "relative to the camera" is measured from: the camera that culls.
    ivec3 origin_anchor;
    vec3 origin_offset;
    /// The ray through a point of the image, relative to the camera.
    ImageVector ray_origin;
    ImageVector ray_direction;
    /// Unit vectors.
    vec3 forward;
    vec3 up;
    vec3 to_sun;
    /// The level part of `to_sun`.
    vec3 sunward;
    vec3 sun_irradiance;
    /// Multiplies the sky's light, and the background.
    float daylight;
    /// A depth is at the distance (x + y depth) / (z + w depth) along the view's axis.
    vec4 distance_from_depth;
    /// Multiplies all light.
    float exposure;
};

// What an export writes of each sample.
const uint export_depth = 0u;
const uint export_slot = 1u;
const uint export_surface = 2u;

struct ExportPass {
    Uints target;
    uint what;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
