#include "pipelines.hpp"

#include <algorithm>

#include "spirv.hpp"

namespace cullis::cull {
namespace {

static_assert(static_cast<uint32_t>(Level::frustum) == level_frustum &&
              static_cast<uint32_t>(Level::instances) == level_instances &&
              static_cast<uint32_t>(Level::full) == level_full);
static_assert(static_cast<uint32_t>(Output::draws) == output_draws &&
              static_cast<uint32_t>(Output::unordered_records) == output_unordered_records &&
              static_cast<uint32_t>(Output::packed_indices) == output_packed_indices);

/// A bit for each bin that has the property.
uint32_t bin_mask(std::span<const Bin> bins, bool Bin::* property) {
    uint32_t mask = 0;
    for (size_t bin = 0; bin < bins.size(); ++bin) mask |= bins[bin].*property ? 1U << bin : 0U;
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
    load(create_descriptor_set_layout, "vkCreateDescriptorSetLayout");
    load(destroy_descriptor_set_layout, "vkDestroyDescriptorSetLayout");
    load(create_descriptor_pool, "vkCreateDescriptorPool");
    load(destroy_descriptor_pool, "vkDestroyDescriptorPool");
    load(allocate_descriptor_sets, "vkAllocateDescriptorSets");
    load(update_descriptor_sets, "vkUpdateDescriptorSets");
    load(create_pipeline_layout, "vkCreatePipelineLayout");
    load(destroy_pipeline_layout, "vkDestroyPipelineLayout");
    load(create_compute_pipelines, "vkCreateComputePipelines");
    load(destroy_pipeline, "vkDestroyPipeline");
    load(cmd_bind_pipeline, "vkCmdBindPipeline");
    load(cmd_bind_descriptor_sets, "vkCmdBindDescriptorSets");
    load(cmd_push_constants, "vkCmdPushConstants");
    load(cmd_dispatch, "vkCmdDispatch");
    load(cmd_pipeline_barrier, "vkCmdPipelineBarrier2");
    load(cmd_update_buffer, "vkCmdUpdateBuffer");
    load(cmd_fill_buffer, "vkCmdFillBuffer");
    load(cmd_write_timestamp, "vkCmdWriteTimestamp2");
    load(cmd_bind_index_buffer, "vkCmdBindIndexBuffer");
    load(cmd_draw_indexed_indirect, "vkCmdDrawIndexedIndirect");
    load(cmd_draw_indexed_indirect_count, "vkCmdDrawIndexedIndirectCount");
}

Result<std::unique_ptr<Pipelines>> Pipelines::create(const CullerInfo& info, const Config& config) {
    auto made = std::make_unique<Pipelines>(info, config);
    if (!made->vk.complete) return Error::device_unsupported;
    if (!made->create_layouts()) return Error::driver_failed;
    made->compile_all(info.bins);
    if (std::ranges::count(made->compiled_, VkPipeline{}) != 0) return Error::driver_failed;
    return made;
}

Pipelines::~Pipelines() {
    for (VkPipeline pipeline : compiled_) vk.destroy_pipeline(device, pipeline, nullptr);
    if (layout) vk.destroy_pipeline_layout(device, layout, nullptr);
    if (depth_set_layout) vk.destroy_descriptor_set_layout(device, depth_set_layout, nullptr);
}

bool Pipelines::create_layouts() {
    const VkDescriptorSetLayoutBinding depth{
        .descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    const VkDescriptorSetLayoutCreateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &depth,
    };
    const VkPushConstantRange push_constants{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = push_constant_size};
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &depth_set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &push_constants,
    };
    return vk.create_descriptor_set_layout(device, &set_info, nullptr, &depth_set_layout) == VK_SUCCESS &&
           vk.create_pipeline_layout(device, &layout_info, nullptr, &layout) == VK_SUCCESS;
}

void Pipelines::compile_all(std::span<const Bin> bins) {
    Constants constants{};
    constants[level_id] = static_cast<uint32_t>(config.level);
    constants[output_id] = static_cast<uint32_t>(config.output);
    constants[bin_count_id] = config.bin_count;
    constants[occluding_bins_id] = bin_mask(bins, &Bin::occludes);
    constants[back_culling_bins_id] = bin_mask(bins, &Bin::culls_back_faces);
    constants[writes_id] = VK_TRUE;

    if (config.has_meshlets()) {
        number_meshlets = compile_scan(spirv::number_meshlets, constants);
        find_owners = compile(spirv::find_owners, constants);
    }
    if (config.tests_occlusion()) {
        pyramid_of_buffer = compile(spirv::depth_pyramid_buffer, constants);
        pyramid_of_image = compile(spirv::depth_pyramid_image, constants);
        pyramid_of_multisampled_image = compile(spirv::depth_pyramid_multisampled, constants);
    }
    using Code = std::span<const uint32_t>;
    const Code list = config.has_meshlets() ? Code(spirv::list_records) : Code(spirv::list_draws);
    for (uint32_t index = 0; index < phases.size(); ++index) {
        PhasePipelines& phase = phases[index];
        constants[phase_id] = index;
        phase.test_instances = compile(spirv::test_instances, constants);
        if (index == 0 && config.level >= Level::frustum) {
            Constants with_blocks = constants;
            with_blocks[tests_blocks_id] = VK_TRUE;
            phase.test_blocks_and_instances = compile(spirv::test_instances, with_blocks);
        }
        phase.list = config.output == Output::unordered_records ? ScanPipelines{.write = compile(list, constants)}
                                                                : compile_scan(list, constants);
        if (config.output != Output::packed_indices) continue;
        if (config.level == Level::full) phase.filter_triangles = compile(spirv::filter_triangles, constants);
        phase.place_triangles = compile_scan(spirv::place_triangles, constants);
        phase.write_indices = compile(spirv::write_indices, constants);
    }
}

VkPipeline Pipelines::compile(std::span<const uint32_t> code, const Constants& constants) {
    VkPipeline& pipeline = compiled_.emplace_back();
    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size_bytes(),
        .pCode = code.data(),
    };
    VkShaderModule shader = VK_NULL_HANDLE;
    if (vk.create_shader_module(device, &module_info, nullptr, &shader) != VK_SUCCESS) return pipeline;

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
        .layout = layout,
    };
    vk.create_compute_pipelines(device, cache_, 1, &info, nullptr, &pipeline);
    vk.destroy_shader_module(device, shader, nullptr);
    return pipeline;
}

ScanPipelines Pipelines::compile_scan(std::span<const uint32_t> code, Constants constants) {
    constants[writes_id] = VK_FALSE;
    VkPipeline sum = compile(code, constants);
    constants[writes_id] = VK_TRUE;
    return {.sum = sum, .write = compile(code, constants)};
}

}  // namespace cullis::cull
