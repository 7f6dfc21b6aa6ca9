// What the culler's C++ hands its shaders. Both compile this file.
#ifndef CULLIS_CULL_PASSES_H
#define CULLIS_CULL_PASSES_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::cull {
#endif

// Items (slots or placed meshlets) are cut into blocks, a workgroup each, and blocks are gathered into groups.
// A dispatch is a row of workgroups for each group, which keeps it inside the guaranteed 65,535 a side.
const uint block_size = 256u;
const uint blocks_per_group = 64u;

/// A workgroup of the pyramid pass reduces a square of 2^6 pixels a side, through six levels, to one texel.
const uint pyramid_levels_per_pass = 6u;
const uint max_pyramid_levels = 15u;

// Specialisation constants' ids.
const uint tests_frustum_id = 0u;
const uint tests_occlusion_id = 1u;
const uint bin_count_id = 2u;
const uint occluding_bins_id = 3u;
const uint phase_id = 4u;
const uint writes_id = 5u;
const uint constant_count = 6u;

/// The sums that a scan keeps between its two dispatches.
struct ScanSums {
    Uints blocks;
    /// Zero before the first dispatch.
    Uints groups;
};

/// What holds for one frame of one view.
struct Frame {
    mat4 clip_from_relative;
    ivec3 camera_anchor;
    uint slot_count;
    vec3 camera_offset;
    float sub_pixel_step;

    uvec2 extent;
    uint placed_meshlet_limit;
    uint record_limit;

    Instances instances;
    Meshes meshes;
    Meshlets meshlets;
    ConstUints material_bins;

    /// Each slot's first placed meshlet, and after the last slot's, their total.
    Uints first_numbers;
    Uints owners;
    /// A bit a slot: phase one kept it; phase two found it visible.
    Uints kept_bits;
    Uints visibility_bits;
    KeptInstances kept_instances;
    Records records;
    FrameResults result;

    Floats pyramid;
    uint pyramid_level_starts[max_pyramid_levels];  // NOLINT(modernize-avoid-c-arrays): GLSL has no other kind
    uint pyramid_level_count;
};

CULLIS_CONST_ARRAY(Frames, Frame, 16);

struct ScanPass {
    Frames frames;
    ScanSums sums;
};

struct PyramidPass {
    Frames frames;
    /// The depth buffer, or the level below `first_level`.
    Floats source;
    uvec2 source_extent;
    uint samples;
    uint sample_stride;
    uint pixel_stride;
    uint row_stride;
    uint first_level;
};

#ifdef __cplusplus
}  // namespace cullis::cull
#endif

#endif
