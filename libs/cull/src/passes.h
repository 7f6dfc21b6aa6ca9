// What the culler's C++ hands its shaders. Both compile this file.
#ifndef CULLIS_CULL_PASSES_H
#define CULLIS_CULL_PASSES_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::cull {
#endif

// Items (slots, placed meshlets or records) are cut into blocks, a workgroup each, and blocks are gathered into groups.
// A dispatch is a row of workgroups for each group, which keeps it inside the guaranteed 65,535 a side.
const uint block_size = slots_per_block;
const uint blocks_per_group = 64u;

const uint numbers_per_task = 32u;

/// A workgroup of the pyramid pass reduces a square of 2^6 pixels a side, through six levels, to one texel.
const uint pyramid_tile_levels = 6u;
const uint max_pyramid_levels = 15u;

// Specialisation constants' ids.
const uint level_id = 0u;
const uint output_id = 1u;
const uint bin_count_id = 2u;
const uint occluding_bins_id = 3u;
const uint back_culling_bins_id = 4u;
const uint phase_id = 5u;
const uint writes_id = 6u;
const uint tests_blocks_id = 7u;
const uint constant_count = 8u;

// The values of Level and Output.
const uint level_frustum = 1u;
const uint level_instances = 2u;
const uint level_full = 3u;
const uint output_draws = 0u;
const uint output_unordered_records = 2u;
const uint output_packed_indices = 3u;

/// A box around a block of slots, measured from where the camera was when it was made.
struct BlockBounds {
    vec3 low;
    uint revision;
    vec3 high;
    uint view_mask;
    ivec3 anchor;
    uint is_made;
    vec3 offset;
    uint padding;
};

CULLIS_ARRAY(BlocksBounds, BlockBounds, 16);
CULLIS_ARRAY(WritableRecords, Record, 16);
CULLIS_ARRAY(WritableDraws, Draw, 4);
CULLIS_ARRAY(WritableKeptInstances, KeptInstance, 16);
CULLIS_ARRAY(WritableResults, FrameResult, 4);
CULLIS_ARRAY(TriangleMasks, uvec4, 16);

/// The viewport, measured from the first pixel that it touches, and the rest of the rasteriser's state.
struct Screen {
    vec2 scale;
    vec2 centre;
    uvec2 extent;
    /// In pixels: how far snapping, and the rounding of the viewport's transform, can move a vertex.
    vec2 padding;
    /// The side planes are at ±this × w, which is the padding outside the image.
    vec2 frustum_sides;
    /// A depth is z/w × scale + offset.
    float depth_scale;
    float depth_offset;
    /// All ones for standard depth, and none for reversed; see pyramid.glsl.
    uint depth_flip;
    uint clamps_depth;
    uint samples;
    /// The sign of the cross product of two edges of a triangle's front.
    float front_sign;
    /// Camera::cut_away, for pixels in place of x/w and y/w.
    vec4 cut_away;
};

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind

/// What seldom changes from one frame of a view to the next.
struct Setup {
    Screen screen;

    Instances slots;
    Meshes meshes;
    Meshlets meshlets;
    ConstUints material_bins;
    ConstUints triangles;
    ConstFloats positions;
    ConstUints block_revisions;
    /// In floats; 0 if there are no positions.
    uint vertex_stride;
    uint slot_count;
    uint placed_meshlet_limit;
    uint packed_triangle_limit;

    BlocksBounds block_bounds;
    Uints slot_states;
    /// Each slot's first placed meshlet, and after the last slot's, their total.
    Uints first_numbers;
    Uints owners;
    WritableKeptInstances kept_instances;
    WritableRecords list;
    TriangleMasks triangle_masks;
    Uints first_triangles;
    Uints packed_indices;
    WritableResults result;
    WritableResults early_result;
    Uints pyramid;

    /// The words that each phase's first pass zeroes.
    Uints cleared[2];
    uvec2 cleared_words;
    uint pyramid_level_count;
    /// After the last level's start comes the pyramid's size.
    uint pyramid_level_starts[max_pyramid_levels + 1u];
    /// Each bin's place in the list is from its start to the next one's. The last two words are padding: glslc 2023.2
    /// would give this array's stride to a shared array of the same length, such as a row of the pyramid's tile.
    uint bin_starts[max_bins + 3u];
};

// NOLINTEND(modernize-avoid-c-arrays)

CULLIS_CONST_ARRAY(Setups, Setup, 16);

/// The push constants of every pass but the pyramid's.
struct BlockPass {
    mat4 clip_from_relative;
    ivec3 camera_anchor;
    uint view_mask;
    vec3 camera_offset;
    /// Differs from one phase to the next.
    uint stamp;

    Setups setups;
    /// Blocks' stamps, or tasks; see in_hand.glsl.
    Uints in_hand;
    /// What a scan keeps between its two dispatches. Groups are zero before the first.
    Uints block_sums;
    Uints group_sums;
};

struct PyramidPass {
    Setups setups;
    /// The fields of a DepthBuffer. Of an image, only `samples` is given.
    ConstFloats source;
    uint samples;
    uint sample_stride;
    uint pixel_stride;
    uint row_stride;
    /// The first pixel that the viewport touches.
    uvec2 origin;
    /// The gap between the values that the depth's format can hold, or 0 for floats.
    float depth_step;
};

#ifdef __cplusplus
}  // namespace cullis::cull
#endif

#endif
