// What the passes that trace the sun's shadows are handed.
#ifndef CULLIS_RENDER_LAYOUT_SHADOWS_H
#define CULLIS_RENDER_LAYOUT_SHADOWS_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstUints, cull::Uints;
#endif

/// What the shadows' rays meet of a mesh.
struct Caster {
    /// The address of its acceleration structure, or 0.
    uvec2 structure;
    /// A bit for each bin that it has meshlets in.
    uint bins;
    /// The mesh that casts in its place, or `none`.
    uint proxy;
};

// The bits of a ray's mask.
const uint casts_as_itself = 1u;
const uint casts_by_proxy = 2u;
/// In place of 0, which lavapipe takes to be inactive.
const uint casts_nothing = 4u;

CULLIS_CONST_ARRAY(Casters, Caster, 16);

// A ceiling is a header, and then square levels of cells, each half the side of the last. The header has its grid's
// centre and scale, two floats each, and the number of its casters.
const uint ceiling_centre_word = 0u;
const uint ceiling_scale_word = 2u;
const uint ceiling_count_word = 4u;
const uint ceiling_header_words = 8u;
const uint ceiling_side = 1024u;
const uint ceiling_levels = 6u;
const uint ceiling_words = ceiling_header_words + ceiling_side * ceiling_side * 4u / 3u;

// Each slot is in one set. Huge boxes would spoil the tree of small ones, and a few that move would have it rebuilt.
const uint small_set = 0u;
const uint large_set = 1u;
const uint moving_set = 2u;
const uint caster_set_count = 3u;

/// Some of the scene's instances, as rays meet them.
struct CasterSet {
    /// The address of their acceleration structure, or 0.
    uvec2 structure;
    Uints ceiling;
};

/// The side of a tile, whose rays are queued together.
const uint ray_tile_side = 16u;

/// As sun_ray.glsl packs it.
struct QueuedRay {
    vec3 start;
    uint samples;
    uvec2 reaches_and_casters;
};

CULLIS_ARRAY(QueuedRays, QueuedRay, 8);

struct Shadowing {
    Casters casters;
    ConstUints material_bins;
    /// The slots that have moved since they were placed: as a list, and a bit for each slot.
    ConstUints moving_slots;
    ConstUints moving_bits;
    CasterSet sets[caster_set_count];  // NOLINT(modernize-avoid-c-arrays)
    /// For each pixel, a bit for each sample whose surface the sun reaches.
    Uints sunlit;
    QueuedRays rays;
    /// A VkTraceRaysIndirectCommandKHR, whose width counts the rays.
    Uints launch;
    uint uses_proxies;
    /// A ceiling's axes: two across the sun's rays, and one along which they rise.
    vec3 across_sun;
    vec3 over_sun;
    vec3 rising;
    /// An instance is large if its box has a longer diagonal.
    float large_size;
    uint padding;
};

/// Writes three indices for each of a mesh's triangles, counted from its first vertex.
struct IndexPass {
    Uints indices;
    uint mesh;
};

/// For each slot, or for each that moves: a VkAccelerationStructureInstanceKHR, and its part of a ceiling.
struct CasterPass {
    Uints target;
    Uints ceiling;
    uint count;
    uint set;
    uint refits;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
