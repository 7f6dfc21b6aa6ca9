#include "cullis/gpu/pipeline.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "exact_fma.hpp"

namespace cullis::gpu {
namespace {

std::string compiling(const PipelineInfo& info) {
    return std::string("compile the shader ") + info.label;
}

/// A pipeline's shaders, for as long as it takes to make it.
class Stages {
public:
    Stages(VkDevice device, const PipelineInfo& info) : device_(device), info_(info), entries_(info.constants.size()) {
        for (uint32_t id = 0; id < entries_.size(); ++id) entries_[id] = {id, id * 4, 4};
        specialisation_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), info.constants.size_bytes(),
                           info.constants.data()};
    }

    void add(VkShaderStageFlagBits stage, std::span<const uint32_t> spirv, VkPipelineShaderStageCreateFlags flags = 0) {
        const std::vector<uint32_t> exact = with_exact_fmas(spirv);
        const VkShaderModuleCreateInfo code{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = std::span(exact).size_bytes(),
            .pCode = exact.data(),
        };
        modules_.push_back(make_owned(device_, code, vkCreateShaderModule, vkDestroyShaderModule, compiling(info_)));
        stages_.push_back({
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .flags = flags,
            .stage = stage,
            .module = modules_.back().get(),
            .pName = "main",
            .pSpecializationInfo = &specialisation_,
        });
    }

    std::span<const VkPipelineShaderStageCreateInfo> all() const { return stages_; }

private:
    VkDevice device_;
    const PipelineInfo& info_;
    std::vector<VkSpecializationMapEntry> entries_;
    VkSpecializationInfo specialisation_{};
    std::vector<Owned<VkShaderModule>> modules_;
    std::vector<VkPipelineShaderStageCreateInfo> stages_;
};

}  // namespace

Pipeline::Pipeline(Device& device, const PipelineInfo& info, VkPipelineBindPoint bind_point) : bind_point_(bind_point) {
    std::vector<VkDescriptorSetLayout> set_layouts(info.sets.size());
    std::ranges::transform(info.sets, set_layouts.begin(), &DescriptorSet::layout);
    const VkPushConstantRange push_constants{VK_SHADER_STAGE_ALL, 0, max_push_constant_bytes};
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = static_cast<uint32_t>(set_layouts.size()),
        .pSetLayouts = set_layouts.data(),
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &push_constants,
    };
    layout_ = make_owned(device.handle(), layout, vkCreatePipelineLayout, vkDestroyPipelineLayout, compiling(info));
}

Pipeline::Pipeline(Device& device, const PipelineInfo& info, const ComputeStage& stage)
    : Pipeline(device, info, VK_PIPELINE_BIND_POINT_COMPUTE) {
    Stages shaders(device.handle(), info);
    shaders.add(VK_SHADER_STAGE_COMPUTE_BIT, stage.spirv,
                stage.full_subgroups ? VkFlags{VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT} : 0);
    const VkComputePipelineCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shaders.all().front(),
        .layout = layout_.get(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &create, nullptr, &pipeline), compiling(info));
    adopt(device, pipeline, info.label);
}

Pipeline::Pipeline(Device& device, const PipelineInfo& info, const GraphicsStages& stages)
    : Pipeline(device, info, VK_PIPELINE_BIND_POINT_GRAPHICS) {
    Stages shaders(device.handle(), info);
    shaders.add(VK_SHADER_STAGE_VERTEX_BIT, stages.vertex_spirv);
    if (!stages.fragment_spirv.empty()) shaders.add(VK_SHADER_STAGE_FRAGMENT_BIT, stages.fragment_spirv);
    const uint32_t colour_attachments = stages.colour_format == VK_FORMAT_UNDEFINED ? 0 : 1;

    const VkPipelineRenderingCreateInfo formats{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colour_attachments,
        .pColorAttachmentFormats = &stages.colour_format,
        .depthAttachmentFormat = stages.depth_format,
    };
    const VkPipelineVertexInputStateCreateInfo no_inputs{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo triangles{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = stages.depth_clamp,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1,
    };
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(stages.samples),
    };
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = stages.depth_compare != VK_COMPARE_OP_EQUAL,
        .depthCompareOp = stages.depth_compare,
    };
    const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colour_attachments,
        .pAttachments = &opaque,
    };
    constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                        VK_DYNAMIC_STATE_CULL_MODE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = dynamic_states.size(),
        .pDynamicStates = dynamic_states.data(),
    };
    const VkGraphicsPipelineCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &formats,
        .stageCount = static_cast<uint32_t>(shaders.all().size()),
        .pStages = shaders.all().data(),
        .pVertexInputState = &no_inputs,
        .pInputAssemblyState = &triangles,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blending,
        .pDynamicState = &dynamic,
        .layout = layout_.get(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &create, nullptr, &pipeline), compiling(info));
    adopt(device, pipeline, info.label);
}

Pipeline::Pipeline(Device& device, const PipelineInfo& info, const RayStages& stages)
    : Pipeline(device, info, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) {
    Stages shaders(device.handle(), info);
    shaders.add(VK_SHADER_STAGE_RAYGEN_BIT_KHR, stages.generation_spirv);
    shaders.add(VK_SHADER_STAGE_MISS_BIT_KHR, stages.miss_spirv);
    shaders.add(VK_SHADER_STAGE_ANY_HIT_BIT_KHR, stages.any_hit_spirv);
    constexpr VkStructureType group = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    constexpr uint32_t unused = VK_SHADER_UNUSED_KHR;
    constexpr std::array<VkRayTracingShaderGroupCreateInfoKHR, ray_groups> groups{{
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 0, unused, unused, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 1, unused, unused, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, unused, unused, 2, unused},
    }};
    const VkRayTracingPipelineCreateInfoKHR create{
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = ray_groups,
        .pStages = shaders.all().data(),
        .groupCount = ray_groups,
        .pGroups = groups.data(),
        .maxPipelineRayRecursionDepth = 1,
        .layout = layout_.get(),
    };
    const RayFunctions& rays = device.rays();
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(rays.create_pipelines(device.handle(), VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &create, nullptr, &pipeline),
          compiling(info));
    adopt(device, pipeline, info.label);

    const VkDeviceSize part = device.physical().shader_table_alignment;
    shader_table_ = Buffer(device, ray_groups * part, Placement::shared, "a table of shaders", part);
    for (uint32_t i = 0; i < ray_groups; ++i) {
        check(rays.get_group_handles(device.handle(), pipeline, i, 1, device.physical().shader_handle_bytes,
                                     &shader_table_.bytes()[i * part]),
              compiling(info));
    }
    cmd_trace_rays_ = rays.cmd_trace_rays;
}

void Pipeline::adopt(Device& device, VkPipeline pipeline, const char* label) {
    pipeline_ = {pipeline, {device.handle(), vkDestroyPipeline}};
    device.label(VK_OBJECT_TYPE_PIPELINE, pipeline, label);
}

}  // namespace cullis::gpu
