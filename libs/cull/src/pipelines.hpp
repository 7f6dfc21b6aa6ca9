#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "cullis/cull/culler.hpp"
#include "passes.h"

namespace cullis::cull {

/// The Vulkan functions that the culler calls, from the host's loader.
struct Functions {
    explicit Functions(const CullerInfo& info);

    bool complete = true;
    PFN_vkCreateShaderModule create_shader_module;
    PFN_vkDestroyShaderModule destroy_shader_module;
    PFN_vkCreatePipelineLayout create_pipeline_layout;
    PFN_vkDestroyPipelineLayout destroy_pipeline_layout;
    PFN_vkCreateComputePipelines create_compute_pipelines;
    PFN_vkDestroyPipeline destroy_pipeline;
    PFN_vkCmdBindPipeline cmd_bind_pipeline;
    PFN_vkCmdPushConstants cmd_push_constants;
    PFN_vkCmdDispatch cmd_dispatch;
    PFN_vkCmdPipelineBarrier2 cmd_pipeline_barrier;
    PFN_vkCmdUpdateBuffer cmd_update_buffer;
    PFN_vkCmdFillBuffer cmd_fill_buffer;
    PFN_vkCmdWriteTimestamp2 cmd_write_timestamp;
};

/// The two dispatches of a scan: one sums the blocks, and one writes each item at the sum of those before it.
struct ScanPipelines {
    VkPipeline sum = VK_NULL_HANDLE;
    VkPipeline write = VK_NULL_HANDLE;
};

struct PhasePipelines {
    VkPipeline test_instances = VK_NULL_HANDLE;
    ScanPipelines list_meshlets;
};

/// Owns the culler's Vulkan objects, and records with them.
class Pipelines {
public:
    static Result<std::unique_ptr<Pipelines>> create(const CullerInfo& info);

    explicit Pipelines(const CullerInfo& info) : vk(info), device_(info.device) {}
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;
    ~Pipelines();

    template <typename Pass>
    void dispatch(VkCommandBuffer commands, VkPipeline pipeline, const Pass& pass, VkExtent2D workgroups) const {
        static_assert(sizeof(Pass) <= push_constant_size);
        vk.cmd_bind_pipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vk.cmd_push_constants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Pass), &pass);
        vk.cmd_dispatch(commands, workgroups.width, workgroups.height, 1);
    }

    void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after) const;

    Functions vk;
    ScanPipelines number_meshlets;
    VkPipeline find_owners = VK_NULL_HANDLE;
    VkPipeline depth_pyramid = VK_NULL_HANDLE;
    std::array<PhasePipelines, 2> phases;

private:
    using Constants = std::array<uint32_t, constant_count>;
    static constexpr uint32_t push_constant_size = 64;

    /// These give null on failure.
    VkPipeline compile(std::span<const uint32_t> code, const Constants& constants);
    ScanPipelines compile_scan(std::span<const uint32_t> code, Constants constants);

    VkDevice device_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    std::vector<VkPipeline> compiled_;
};

}  // namespace cullis::cull
