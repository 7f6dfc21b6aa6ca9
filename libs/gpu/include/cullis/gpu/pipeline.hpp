#pragma once

#include <cstdint>
#include <span>

#include "cullis/gpu/buffer.hpp"
#include "cullis/gpu/descriptor_set.hpp"

namespace cullis::gpu {

using DescriptorSets = std::span<const DescriptorSet* const>;

/// What all kinds of pipeline have in common.
struct PipelineInfo {
    const char* label = nullptr;
    /// Specialisation constants: element N has the id N.
    std::span<const uint32_t> constants;
    /// They give the layouts of sets 0 and up.
    DescriptorSets sets;
};

struct ComputeStage {
    std::span<const uint32_t> spirv;
    /// For a shader that shares work within subgroups. Its workgroup size must be a multiple of the largest subgroup.
    bool full_subgroups = false;
};

/// Triangle lists whose vertex shader fetches its own data, with counter-clockwise fronts. The viewport, the scissor
/// and the cull mode are set when drawing.
struct GraphicsStages {
    std::span<const uint32_t> vertex_spirv;
    /// None draws depth alone.
    std::span<const uint32_t> fragment_spirv;
    VkFormat colour_format = VK_FORMAT_UNDEFINED;
    VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
    uint32_t samples = 1;
    /// Depth is written unless this is EQUAL.
    VkCompareOp depth_compare = VK_COMPARE_OP_GREATER;
    bool depth_clamp = false;
};

/// Rays that only ask whether they meet a triangle.
struct RayStages {
    std::span<const uint32_t> generation_spirv;
    std::span<const uint32_t> miss_spirv;
    std::span<const uint32_t> any_hit_spirv;
};

/// Compiled shaders, which a Pass runs.
class Pipeline {
public:
    Pipeline(Device& device, const PipelineInfo& info, const ComputeStage& stage);
    Pipeline(Device& device, const PipelineInfo& info, const GraphicsStages& stages);
    Pipeline(Device& device, const PipelineInfo& info, const RayStages& stages);

private:
    friend class Pass;

    static constexpr uint32_t max_push_constant_bytes = 128;
    static constexpr uint32_t ray_groups = 3;

    Pipeline(Device& device, const PipelineInfo& info, VkPipelineBindPoint bind_point);
    void adopt(Device& device, VkPipeline pipeline, const char* label);

    VkPipelineBindPoint bind_point_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    /// For rays: the three shaders' handles, in equal parts.
    Buffer shader_table_;
    PFN_vkCmdTraceRaysIndirectKHR cmd_trace_rays_ = nullptr;
};

}  // namespace cullis::gpu
