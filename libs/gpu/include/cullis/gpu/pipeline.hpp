#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/gpu/buffer.hpp"
#include "cullis/gpu/descriptor_set.hpp"

namespace cullis::gpu {

/// What all kinds of pipeline have in common.
struct PipelineInfo {
    const char* label = nullptr;
    /// Specialisation constants: element N has the id N.
    std::span<const uint32_t> constants;
    /// Bound with the pipeline, as sets 0 and up. They must last for as long as they are.
    std::span<const DescriptorSet* const> sets;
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

class Pipeline {
public:
    Pipeline(Device& device, const PipelineInfo& info, const ComputeStage& stage);
    Pipeline(Device& device, const PipelineInfo& info, const GraphicsStages& stages);
    Pipeline(Device& device, const PipelineInfo& info, const RayStages& stages);

    /// Has it bind other sets, which have the same bindings as those that it was made with.
    void use_sets(std::span<const DescriptorSet* const> sets) { sets_.assign(sets.begin(), sets.end()); }

    void bind(VkCommandBuffer commands) const;

    template <typename PushConstants>
    void push(VkCommandBuffer commands, const PushConstants& constants) const {
        static_assert(sizeof(constants) <= max_push_constant_bytes);
        vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_ALL, 0, sizeof(constants), &constants);
    }

    /// Binds a compute pipeline, pushes the constants if there are any, and dispatches it.
    void dispatch(VkCommandBuffer commands, VkExtent2D workgroups, const auto&... constants) const {
        bind(commands);
        (push(commands, constants), ...);
        vkCmdDispatch(commands, workgroups.width, workgroups.height, 1);
    }

    /// Binds a pipeline of rays, and runs its generation shader as the VkTraceRaysIndirectCommandKHR at `launch` says.
    void trace(VkCommandBuffer commands, VkDeviceAddress launch) const;

private:
    static constexpr uint32_t max_push_constant_bytes = 128;

    Pipeline(Device& device, const PipelineInfo& info, VkPipelineBindPoint bind_point);
    void adopt(Device& device, VkPipeline pipeline, const char* label);

    VkPipelineBindPoint bind_point_;
    std::vector<const DescriptorSet*> sets_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    /// For rays: the three shaders' handles, in equal parts.
    Buffer shader_table_;
    PFN_vkCmdTraceRaysIndirectKHR cmd_trace_rays_ = nullptr;
};

}  // namespace cullis::gpu
