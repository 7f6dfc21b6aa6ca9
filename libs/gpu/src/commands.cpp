#include "cullis/gpu/commands.hpp"

namespace cullis::gpu {

void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 later) {
    const VkMemoryBarrier2 memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = later,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &memory,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void copy(VkCommandBuffer commands, VkBuffer source, VkDeviceSize source_offset, VkBuffer target,
          VkDeviceSize target_offset, VkDeviceSize size) {
    const VkBufferCopy region{.srcOffset = source_offset, .dstOffset = target_offset, .size = size};
    if (size > 0) vkCmdCopyBuffer(commands, source, target, 1, &region);
}

}  // namespace cullis::gpu
