#include "pipeline.hpp"

namespace {

VkPipelineShaderStageCreateInfo make_stage(Gpu& gpu, VkShaderStageFlagBits stage, const std::vector<uint32_t>& code) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size() * sizeof(uint32_t),
        .pCode = code.data(),
    };
    return {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = gpu.make(vkCreateShaderModule, vkDestroyShaderModule, info),
        .pName = "main",
    };
}

std::vector<VkPipelineShaderStageCreateInfo> make_stages(Gpu& gpu, Shading shading) {
    const std::vector<uint32_t> vertex_code{
#include "mesh.vert.words"
    };
    const std::vector<uint32_t> fragment_code{
#include "lit.frag.words"
    };
    std::vector stages{make_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, vertex_code)};
    if (shading != Shading::depth_only) stages.push_back(make_stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code));
    return stages;
}

}  // namespace

VkPipeline make_pipeline(Gpu& gpu, VkPipelineLayout layout, Shading shading, const Image& depth, VkCompareOp compare) {
    const uint32_t colour_count = shading == Shading::depth_only ? 0 : 1;
    const auto stages = make_stages(gpu, shading);
    const VkVertexInputBindingDescription binding{.stride = sizeof(Vec3)};
    const VkVertexInputAttributeDescription position{.format = VK_FORMAT_R32G32B32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo vertices{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions = &position,
    };
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    const VkRect2D scissor{.extent = depth.extent};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
        .pScissors = &scissor,
    };
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .depthBiasEnable = shading == Shading::depth_only,
        .depthBiasSlopeFactor = 1,
        .lineWidth = 1,
    };
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = depth.samples,
    };
    const VkPipelineDepthStencilStateCreateInfo depth_test{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = shading != Shading::blended,
        .depthCompareOp = compare,
    };
    const VkPipelineColorBlendAttachmentState over{
        .blendEnable = shading == Shading::blended,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT,
    };
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colour_count,
        .pAttachments = &over,
    };
    const VkDynamicState dynamic_viewport = VK_DYNAMIC_STATE_VIEWPORT;
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 1,
        .pDynamicStates = &dynamic_viewport,
    };
    const VkPipelineRenderingCreateInfo targets{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colour_count,
        .pColorAttachmentFormats = &colour_format,
        .depthAttachmentFormat = depth.format,
    };
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = static_cast<uint32_t>(stages.size()),
        .pStages = stages.data(),
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth_test,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    gpu.at_end([device = gpu.device, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
    return pipeline;
}
