// The frame of a pass that gives a lane to each item and a workgroup to each block of items.
//
// A loop whose loads have an address that all lanes share tests at its end: lavapipe runs on past a failed test at a
// loop's start with no lane active, and still makes those loads.
#ifndef CULLIS_CULL_BLOCK_GLSL
#define CULLIS_CULL_BLOCK_GLSL

#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

#include "cullis/cull/decode.glsl"
#include "passes.h"

layout(local_size_x = block_size) in;

layout(constant_id = level_id) const uint level = level_full;
layout(constant_id = output_id) const uint output_form = output_draws;
layout(constant_id = bin_count_id) const uint bin_count = 1;
layout(constant_id = occluding_bins_id) const uint occluding_bins = 1;
layout(constant_id = back_culling_bins_id) const uint back_culling_bins = 0;
layout(constant_id = phase_id) const uint phase = 0;
/// Which of a scan's two dispatches this is: the one that sums the blocks, or the one that writes the items.
layout(constant_id = writes_id) const bool writes = false;

const bool is_ordered = output_form != output_unordered_records;
/// A device whose subgroups can have fewer than four lanes is refused.
const uint max_subgroups = block_size / 4;

const uint phase_one = 0;
const uint phase_two = 1;

layout(push_constant, scalar) uniform Constants {
    BlockPass pass;
};

// Naming a struct where it lies, and not a copy, loads only the fields that a shader uses.
#define setup pass.setups.at[0]
#define frame_result setup.result.at[0]
#define phase_result frame_result.phases[phase]

// The result that a pass adds its counts to. The pass over slots, which in phase one is zeroing the frame's, has one of
// its own for an unordered list, and the next pass carries that over.
#ifdef COUNTS_EARLY
#define counted (is_ordered ? WritableResults(setup.result) : WritableResults(setup.early_result)).at[0]
#else
#define counted frame_result
#endif

/// Vulkan does not tie gl_LocalInvocationIndex to subgroups, so lanes are counted by subgroup. All are full.
uint lane_in_block() {
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
}

uint block_index() {
    return gl_WorkGroupID.y * blocks_per_group + gl_WorkGroupID.x;
}

uint workgroup_count() {
    return gl_NumWorkGroups.x * gl_NumWorkGroups.y;
}

uint item_index() {
    return block_index() * block_size + lane_in_block();
}

bool has(uint bits, uint bit) {
    return (bits & bit) != 0;
}

/// The placed meshlets that have a number in this view.
uint numbered_meshlets() {
    return min(setup.first_numbers.at[setup.slot_count], setup.placed_meshlet_limit);
}

#endif
