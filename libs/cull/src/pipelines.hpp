#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "cullis/cull/culler.hpp"
#include "passes.h"
#include "view_layout.hpp"

namespace cullis::cull {

/// The Vulkan functions that the culler calls, from the host's loader.
struct Functions {
    explicit Functions(const CullerInfo& info);

    bool complete = true;
    PFN_vkCreateShaderModule create_shader_module;
    PFN_vkDestroyShaderModule destroy_shader_module;
    PFN_vkCreateDescriptorSetLayout create_descriptor_set_layout;
    PFN_vkDestroyDescriptorSetLayout destroy_descriptor_set_layout;
    PFN_vkCreateDescriptorPool create_descriptor_pool;
    PFN_vkDestroyDescriptorPool destroy_descriptor_pool;
    PFN_vkAllocateDescriptorSets allocate_descriptor_sets;
    PFN_vkUpdateDescriptorSets update_descriptor_sets;
    PFN_vkCreatePipelineLayout create_pipeline_layout;
    PFN_vkDestroyPipelineLayout destroy_pipeline_layout;
    PFN_vkCreateComputePipelines create_compute_pipelines;
    PFN_vkDestroyPipeline destroy_pipeline;
    PFN_vkCmdBindPipeline cmd_bind_pipeline;
    PFN_vkCmdBindDescriptorSets cmd_bind_descriptor_sets;
    PFN_vkCmdPushConstants cmd_push_constants;
    PFN_vkCmdDispatch cmd_dispatch;
    PFN_vkCmdPipelineBarrier2 cmd_pipeline_barrier;
    PFN_vkCmdUpdateBuffer cmd_update_buffer;
    PFN_vkCmdFillBuffer cmd_fill_buffer;
    PFN_vkCmdWriteTimestamp2 cmd_write_timestamp;
    PFN_vkCmdBindIndexBuffer cmd_bind_index_buffer;
    PFN_vkCmdDrawIndexedIndirect cmd_draw_indexed_indirect;
    PFN_vkCmdDrawIndexedIndirectCount cmd_draw_indexed_indirect_count;
};

/// The two dispatches of a scan: one sums the blocks, and one writes each item at the sum of those before it.
struct ScanPipelines {
    VkPipeline sum = VK_NULL_HANDLE;
    VkPipeline write = VK_NULL_HANDLE;
};

struct PhasePipelines {
    VkPipeline test_instances = VK_NULL_HANDLE;
    /// For a phase one with a frustum test, of a scene that has block revisions.
    VkPipeline test_blocks_and_instances = VK_NULL_HANDLE;
    /// An unordered list needs no sums.
    ScanPipelines list;
    VkPipeline filter_triangles = VK_NULL_HANDLE;
    ScanPipelines place_triangles;
    VkPipeline write_indices = VK_NULL_HANDLE;
};

/// Owns the culler's Vulkan objects, and records with them.
class Pipelines {
public:
    static Result<std::unique_ptr<Pipelines>> create(const CullerInfo& info, const Config& config);

    Pipelines(const CullerInfo& info, const Config& made_with)
        : config(made_with), device(info.device), vk(info), cache_(info.pipeline_cache) {}
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;
    ~Pipelines();

    template <typename Pass>
    void dispatch(VkCommandBuffer commands, VkPipeline pipeline, const Pass& pass, VkExtent2D workgroups) const {
        static_assert(sizeof(Pass) <= push_constant_size);
        vk.cmd_bind_pipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vk.cmd_push_constants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Pass), &pass);
        vk.cmd_dispatch(commands, workgroups.width, workgroups.height, 1);
    }

    Config config;
    VkDevice device;
    Functions vk;
    VkDescriptorSetLayout depth_set_layout = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;

    // Those that the configuration does not use stay null.
    ScanPipelines number_meshlets;
    VkPipeline find_owners = VK_NULL_HANDLE;
    VkPipeline pyramid_of_buffer = VK_NULL_HANDLE;
    VkPipeline pyramid_of_image = VK_NULL_HANDLE;
    VkPipeline pyramid_of_multisampled_image = VK_NULL_HANDLE;
    std::array<PhasePipelines, 2> phases;

private:
    using Constants = std::array<uint32_t, constant_count>;
    static constexpr uint32_t push_constant_size = 128;

    bool create_layouts();
    void compile_all(std::span<const Bin> bins);
    /// These give null on failure.
    VkPipeline compile(std::span<const uint32_t> code, const Constants& constants);
    ScanPipelines compile_scan(std::span<const uint32_t> code, Constants constants);

    /// The host's, which may be gone once `create` has returned.
    VkPipelineCache cache_;
    std::vector<VkPipeline> compiled_;
};

}  // namespace cullis::cull
