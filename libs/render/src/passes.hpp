// What the renderer's passes have in common.
#pragma once

#include <algorithm>
#include <array>

#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/pipeline.hpp"
#include "cullis/render/renderer.hpp"
#include "layout.h"

namespace cullis::render {

/// Compiles a frame's shaders, each with the frame's descriptor sets and specialisation constants.
struct PassCompiler {
    gpu::Pipeline compile(const char* label, const auto& stages) const {
        return {*device, {label, constants, std::span(sets).first(sets[target_set] ? 3 : 2)}, stages};
    }
    gpu::Pipeline compile_compute(const char* label, std::span<const uint32_t> spirv) const {
        return compile(label, gpu::ComputeStage{spirv});
    }

    PassCompiler with_constant(uint32_t id, uint32_t value) const {
        PassCompiler changed = *this;
        changed.constants[id] = value;
        return changed;
    }

    gpu::Device* device;
    std::array<const gpu::DescriptorSet*, 3> sets{};
    std::array<uint32_t, constant_count> constants{};
};

/// The dispatch for a pass whose lanes stride over up to `items`: no more workgroups than fill a large GPU a few times.
inline VkExtent2D striding_workgroups(uint64_t items, uint32_t items_per_workgroup = linear_workgroup_size) {
    constexpr uint32_t enough = 8192;
    return {std::clamp(gpu::workgroups_for(items, items_per_workgroup), 1U, enough), 1};
}

/// The dispatch for a pass with a lane a pixel.
inline VkExtent2D pixel_workgroups(Size size) {
    return {gpu::workgroups_for(size.width, shade_tile_width), gpu::workgroups_for(size.height, shade_tile_height)};
}

}  // namespace cullis::render
