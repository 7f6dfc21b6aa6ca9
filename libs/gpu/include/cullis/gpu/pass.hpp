#pragma once

#include "cullis/gpu/pipeline.hpp"

namespace cullis::gpu {

/// A pipeline with the descriptor sets to run it with. It owns neither.
class Pass {
public:
    /// The sets have the same bindings as those that the pipeline was made with.
    explicit Pass(const Pipeline& pipeline, DescriptorSets sets = {}) : pipeline_(&pipeline), sets_(sets) {}

    void bind(VkCommandBuffer commands) const;

    template <typename PushConstants>
    void push(VkCommandBuffer commands, const PushConstants& constants) const {
        static_assert(sizeof(constants) <= Pipeline::max_push_constant_bytes);
        vkCmdPushConstants(commands, pipeline_->layout_.get(), VK_SHADER_STAGE_ALL, 0, sizeof(constants), &constants);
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
    const Pipeline* pipeline_;
    DescriptorSets sets_;
};

}  // namespace cullis::gpu
