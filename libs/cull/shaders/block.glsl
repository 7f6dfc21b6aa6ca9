// The frame of a pass that gives a lane to each item (a slot or a placed meshlet) and a workgroup to each block.
#ifndef CULLIS_CULL_BLOCK_GLSL
#define CULLIS_CULL_BLOCK_GLSL

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

#include "passes.h"

layout(local_size_x = block_size) in;

layout(constant_id = tests_frustum_id) const bool tests_frustum = true;
layout(constant_id = tests_occlusion_id) const bool tests_occlusion = true;
layout(constant_id = bin_count_id) const uint bin_count = 1;
layout(constant_id = occluding_bins_id) const uint occluding_bins = 1;
layout(constant_id = phase_id) const uint phase = 0;
/// Which of a scan's two dispatches this is: the one that sums the blocks, or the one that writes the items.
layout(constant_id = writes_id) const bool writes = false;

const uint phase_one = 0;
const uint phase_two = 1;

layout(push_constant, scalar) uniform Constants {
    ScanPass pass;
};

// Naming the struct where it lies, and not a copy, loads only the fields that a shader uses.
#define frame pass.frames.at[0]

/// Vulkan does not tie gl_LocalInvocationIndex to subgroups, so lanes are counted by subgroup. All are full.
uint lane_in_block() {
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
}

uint block_index() {
    return gl_WorkGroupID.y * blocks_per_group + gl_WorkGroupID.x;
}

uint block_count() {
    return gl_NumWorkGroups.y * blocks_per_group;
}

uint item_index() {
    return block_index() * block_size + lane_in_block();
}

/// The placed meshlets that have a number in this view.
uint numbered_meshlets() {
    return min(frame.first_numbers.at[frame.slot_count], frame.placed_meshlet_limit);
}

#endif
