#pragma once

#include <cstdint>
#include <span>

#include "cullis/gpu/device.hpp"
#include "cullis/gpu/uniforms.hpp"

namespace cullis::gpu {

struct PipelineInfo {
    const char* label = nullptr;
    std::span<const uint32_t> spirv;
    /// Specialisation constants: element N has the id N.
    std::span<const uint32_t> constants;
    /// Bound at set 0, binding 0, if there are any. They must outlive the pipeline.
    const Uniforms* uniforms = nullptr;
    /// For a shader that shares work within subgroups. Its workgroup size must be a multiple of the largest subgroup.
    bool full_subgroups = false;
};

/// A compute shader, ready to dispatch.
class Pipeline {
public:
    Pipeline(Device& device, const PipelineInfo& info);

    template <typename PushConstants>
    void dispatch(VkCommandBuffer commands, VkExtent2D workgroups, const PushConstants& constants) const {
        static_assert(sizeof(constants) <= max_push_constant_bytes);
        vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(constants), &constants);
        dispatch(commands, workgroups);
    }

    void dispatch(VkCommandBuffer commands, VkExtent2D workgroups) const;

private:
    static constexpr uint32_t max_push_constant_bytes = 128;

    const Uniforms* uniforms_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

}  // namespace cullis::gpu
