#include "cullis/gpu/pipeline.hpp"

#include <string>
#include <vector>

namespace cullis::gpu {

Pipeline::Pipeline(Device& device, const PipelineInfo& info) : uniforms_(info.uniforms) {
    const std::string action = std::string("compile the shader ") + info.label;
    const VkPushConstantRange push_constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, max_push_constant_bytes};
    VkDescriptorSetLayout set_layout = uniforms_ ? uniforms_->layout() : VK_NULL_HANDLE;
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = uniforms_ ? 1U : 0U,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &push_constants,
    };
    layout_ = make_owned(device.handle(), layout, vkCreatePipelineLayout, vkDestroyPipelineLayout, action);

    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = info.spirv.size_bytes(),
        .pCode = info.spirv.data(),
    };
    const auto shader = make_owned(device.handle(), code, vkCreateShaderModule, vkDestroyShaderModule, action);

    std::vector<VkSpecializationMapEntry> entries(info.constants.size());
    for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, id * 4, 4};
    const VkSpecializationInfo specialisation{
        .mapEntryCount = static_cast<uint32_t>(entries.size()),
        .pMapEntries = entries.data(),
        .dataSize = info.constants.size_bytes(),
        .pData = info.constants.data(),
    };
    const VkComputePipelineCreateInfo pipeline_info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .flags = info.full_subgroups ? VkFlags{VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT} : 0,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = shader.get(),
            .pName = "main",
            .pSpecializationInfo = &specialisation,
        },
        .layout = layout_.get(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &pipeline_info, nullptr, &pipeline), action);
    pipeline_ = {pipeline, {device.handle(), vkDestroyPipeline}};
    device.label(VK_OBJECT_TYPE_PIPELINE, pipeline, info.label);
}

void Pipeline::dispatch(VkCommandBuffer commands, VkExtent2D workgroups) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
    if (uniforms_) {
        VkDescriptorSet set = uniforms_->set();
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0, 1, &set, 0, nullptr);
    }
    vkCmdDispatch(commands, workgroups.width, workgroups.height, 1);
}

}  // namespace cullis::gpu
