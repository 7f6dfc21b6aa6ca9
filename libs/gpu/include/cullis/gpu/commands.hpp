#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace cullis::gpu {

/// Orders all earlier commands, and what they wrote, before all later ones. Shaders reach buffers by address, where
/// validation sees no hazards, so passes are parted by this one global barrier and by no finer one.
void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 later = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);

/// Copies `size` bytes, which may be none.
void copy(VkCommandBuffer commands, VkBuffer source, VkDeviceSize source_offset, VkBuffer target,
          VkDeviceSize target_offset, VkDeviceSize size);

/// The workgroups of `size` that cover `items`.
constexpr uint32_t workgroups_for(uint64_t items, uint32_t size) {
    return static_cast<uint32_t>((items + size - 1) / size);
}

}  // namespace cullis::gpu
