// What C++ and shaders agree on when a pipeline is made.
#ifndef CULLIS_RENDER_LAYOUT_PIPELINES_H
#define CULLIS_RENDER_LAYOUT_PIPELINES_H

#include "cullis/cull/shared.h"

#ifdef __cplusplus
namespace cullis::render {
#endif

// Specialisation constants' ids.
const uint samples_id = 0u;
const uint textured_id = 1u;
const uint meshlet_workgroup_size_id = 2u;
const uint meshlet_subgroups_id = 3u;
const uint masked_id = 4u;
const uint veiled_id = 5u;
const uint sectioned_id = 6u;
const uint has_lights_id = 7u;
const uint shadowed_id = 8u;
const uint has_ceilings_id = 9u;
const uint constant_count = 10u;

// Descriptor sets.
const uint frame_set = 0u;
const uint texture_set = 1u;
const uint target_set = 2u;

// The bindings of the hardware rasteriser's targets.
const uint depth_binding = 0u;
const uint lit_binding = 1u;
const uint number_binding = 2u;

// The bindings of the textures.
const uint image_binding = 0u;
const uint sampler_binding = 1u;

/// Of the passes whose lanes stride over an array.
const uint linear_workgroup_size = 128u;
const uint shade_tile_width = 16u;
const uint shade_tile_height = 8u;

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
