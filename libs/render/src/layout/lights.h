// Punctual lights, and the froxels that list them.
#ifndef CULLIS_RENDER_LAYOUT_LIGHTS_H
#define CULLIS_RENDER_LAYOUT_LIGHTS_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::Uints;
#endif

/// The range of a light that has a direction and no position. One with a range of 0 lights nothing.
const float directional = -1.0f;

struct Light {
    vec3 position;
    float range;
    vec3 intensity;
    /// The share that leaves at an angle to the direction is the square of `cosine * cone_scale + cone_offset`.
    float cone_scale;
    vec3 direction;
    float cone_offset;
};

struct AnchoredLight {
    Light light;
    ivec3 anchor;
    uint padding;
};

/// A froxel is a tile of the image between two distances. Its list is a count, and then as many lights as fit.
const uint froxel_slices = 64u;
const uint froxel_list_words = 64u;
const float slices_per_octave = 12.0f;

CULLIS_CONST_ARRAY(AnchoredLights, AnchoredLight, 16);
CULLIS_ARRAY(Lights, Light, 16);

struct Lighting {
    AnchoredLights anchored;
    /// Relative to the camera.
    Lights lights;
    /// For each column of froxels, then each row and then each slice, a bit for each light that may reach it.
    Uints strips;
    Uints lists;
    uint light_count;
    uint words_per_strip;
    uvec2 tiles;
    /// 0 if there are no froxels, and every surface tries every light.
    uint tile_pixels;
    /// Slices are about evenly thick up to this distance, and beyond it grow in proportion.
    float knee_distance;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
