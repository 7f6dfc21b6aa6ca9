#include "pipelines.hpp"

#include <algorithm>

#include "spirv.hpp"

namespace cullis::cull {
namespace {

uint32_t occluding_bin_mask(std::span<const Bin> bins) {
    uint32_t mask = 0;
    for (size_t bin = 0; bin < bins.size(); ++bin) mask |= bins[bin].occludes ? 1U << bin : 0U;
    return mask;
}

}  // namespace

Functions::Functions(const CullerInfo& info) {
    const auto get_device_proc_addr =
        reinterpret_cast<PFN_vkGetDeviceProcAddr>(info.get_instance_proc_addr(info.instance, "vkGetDeviceProcAddr"));
    const auto load = [&]<typename Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(get_device_proc_addr(info.device, name));
        complete = complete && function;
    };
    load(create_shader_module, "vkCreateShaderModule");
    load(destroy_shader_module, "vkDestroyShaderModule");
    load(create_pipeline_layout, "vkCreatePipelineLayout");
    load(destroy_pipeline_layout, "vkDestroyPipelineLayout");
    load(create_compute_pipelines, "vkCreateComputePipelines");
    load(destroy_pipeline, "vkDestroyPipeline");
    load(cmd_bind_pipeline, "vkCmdBindPipeline");
    load(cmd_push_constants, "vkCmdPushConstants");
    load(cmd_dispatch, "vkCmdDispatch");
    load(cmd_pipeline_barrier, "vkCmdPipelineBarrier2");
    load(cmd_update_buffer, "vkCmdUpdateBuffer");
    load(cmd_fill_buffer, "vkCmdFillBuffer");
    load(cmd_write_timestamp, "vkCmdWriteTimestamp2");
}

Result<std::unique_ptr<Pipelines>> Pipelines::create(const CullerInfo& info) {
    auto made = std::make_unique<Pipelines>(info);
    if (!made->vk.complete) return Error::device_unsupported;

    const VkPushConstantRange push_constants{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = push_constant_size};
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &push_constants,
    };
    if (made->vk.create_pipeline_layout(info.device, &layout, nullptr, &made->layout_) != VK_SUCCESS) {
        return Error::pipeline_failed;
    }

    Constants constants{};
    constants[tests_frustum_id] = info.level >= Level::frustum;
    constants[tests_occlusion_id] = info.level >= Level::instances;
    constants[bin_count_id] = static_cast<uint32_t>(info.bins.size());
    constants[occluding_bins_id] = occluding_bin_mask(info.bins);

    made->number_meshlets = made->compile_scan(spirv::number_meshlets, constants);
    made->find_owners = made->compile(spirv::find_owners, constants);
    made->depth_pyramid = made->compile(spirv::depth_pyramid, constants);
    for (uint32_t phase = 0; phase < made->phases.size(); ++phase) {
        constants[phase_id] = phase;
        made->phases[phase] = {
            .test_instances = made->compile(spirv::test_instances, constants),
            .list_meshlets = made->compile_scan(spirv::list_meshlets, constants),
        };
    }
    if (std::ranges::count(made->compiled_, VkPipeline{}) != 0) return Error::pipeline_failed;
    return made;
}

Pipelines::~Pipelines() {
    for (VkPipeline pipeline : compiled_) vk.destroy_pipeline(device_, pipeline, nullptr);
    if (layout_) vk.destroy_pipeline_layout(device_, layout_, nullptr);
}

VkPipeline Pipelines::compile(std::span<const uint32_t> code, const Constants& constants) {
    VkPipeline& pipeline = compiled_.emplace_back();
    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size_bytes(),
        .pCode = code.data(),
    };
    VkShaderModule shader = VK_NULL_HANDLE;
    if (vk.create_shader_module(device_, &module_info, nullptr, &shader) != VK_SUCCESS) return pipeline;

    std::array<VkSpecializationMapEntry, constant_count> entries{};
    for (uint32_t id = 0; id < constant_count; ++id) entries[id] = {id, id * 4, 4};
    const VkSpecializationInfo specialisation{constant_count, entries.data(), sizeof(constants), constants.data()};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = shader,
            .pName = "main",
            .pSpecializationInfo = &specialisation,
        },
        .layout = layout_,
    };
    vk.create_compute_pipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vk.destroy_shader_module(device_, shader, nullptr);
    return pipeline;
}

ScanPipelines Pipelines::compile_scan(std::span<const uint32_t> code, Constants constants) {
    constants[writes_id] = VK_FALSE;
    VkPipeline sum = compile(code, constants);
    constants[writes_id] = VK_TRUE;
    return {.sum = sum, .write = compile(code, constants)};
}

void Pipelines::barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after) const {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = before,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = after,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vk.cmd_pipeline_barrier(commands, &dependency);
}

}  // namespace cullis::cull
