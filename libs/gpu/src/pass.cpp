#include "cullis/gpu/pass.hpp"

#include <array>

namespace cullis::gpu {

void Pass::bind(VkCommandBuffer commands) const {
    vkCmdBindPipeline(commands, pipeline_->bind_point_, pipeline_->pipeline_.get());
    for (uint32_t index = 0; index < sets_.size(); ++index) {
        VkDescriptorSet set = sets_[index]->handle();
        const std::optional<uint32_t> offset = sets_[index]->dynamic_offset();
        vkCmdBindDescriptorSets(commands, pipeline_->bind_point_, pipeline_->layout_.get(), index, 1, &set,
                                offset ? 1 : 0, offset ? &*offset : nullptr);
    }
}

void Pass::trace(VkCommandBuffer commands, VkDeviceAddress launch) const {
    const Buffer& table = pipeline_->shader_table_;
    const VkDeviceSize part = table.size() / Pipeline::ray_groups;
    std::array<VkStridedDeviceAddressRegionKHR, Pipeline::ray_groups + 1> regions{};
    for (uint32_t i = 0; i < Pipeline::ray_groups; ++i) regions[i] = {table.address() + i * part, part, part};
    const auto& [generation, miss, hit, no_callables] = regions;
    bind(commands);
    pipeline_->cmd_trace_rays_(commands, &generation, &miss, &hit, &no_callables, launch);
}

}  // namespace cullis::gpu
