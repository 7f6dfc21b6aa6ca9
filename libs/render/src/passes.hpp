#pragma once

#include <algorithm>

#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/pipeline.hpp"
#include "layout.h"

namespace cullis::render {

/// Compiles a shader that reads the frame's uniforms, and whose only specialisation constant is the sample count.
inline gpu::Pipeline compile_pass(gpu::Device& device, const gpu::Uniforms& frame, uint32_t samples, const char* label,
                                  std::span<const uint32_t> spirv) {
    static_assert(samples_id == 0);
    return {device, {.label = label, .spirv = spirv, .constants = {&samples, 1}, .uniforms = &frame}};
}

/// The dispatch for a pass whose lanes stride over up to `items`: no more workgroups than fill a large GPU a few times.
inline VkExtent2D striding_workgroups(uint64_t items, uint32_t items_per_workgroup = linear_workgroup_size) {
    constexpr uint32_t enough = 8192;
    return {std::clamp(gpu::workgroups_for(items, items_per_workgroup), 1U, enough), 1};
}

}  // namespace cullis::render
