#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace cullis::gpu {

/// Orders all earlier commands, and what they wrote, before all later ones. Shaders reach buffers by address, where
/// validation sees no hazards, so passes are parted by global barriers and by no finer ones.
void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 later = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);

/// The same, where only shaders' loads and stores come after: cheaper, since it flushes fewer caches.
void barrier_between_dispatches(VkCommandBuffer commands);

/// Copies `size` bytes, which may be none.
void copy(VkCommandBuffer commands, VkBuffer source, VkDeviceSize source_offset, VkBuffer target,
          VkDeviceSize target_offset, VkDeviceSize size);

/// An image to draw into, which is in the layout ATTACHMENT_OPTIMAL unless it is only read.
struct Attachment {
    enum class Use { clear, add_to, read };

    VkImageView view = VK_NULL_HANDLE;
    Use use = Use::clear;
    VkClearValue clear{};
};

/// Begins a render pass over the pixels from the origin to `extent`, and sets the scissor to them.
void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const Attachment& depth,
                     const Attachment& colour = {});

/// The workgroups of `size` that cover `items`.
constexpr uint32_t workgroups_for(uint64_t items, uint32_t size) {
    return static_cast<uint32_t>((items + size - 1) / size);
}

}  // namespace cullis::gpu
