#include "cullis/gpu/commands.hpp"

namespace cullis::gpu {
namespace {

VkRenderingAttachmentInfo describe(const Attachment& attachment) {
    const bool reads = attachment.use == Attachment::Use::read;
    return {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = attachment.view,
        .imageLayout = reads ? VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
        .loadOp = attachment.use == Attachment::Use::clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = reads ? VK_ATTACHMENT_STORE_OP_NONE : VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = attachment.clear,
    };
}

void barrier_before(VkCommandBuffer commands, VkPipelineStageFlags2 stages, VkAccessFlags2 accesses) {
    const VkMemoryBarrier2 memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = stages,
        .dstAccessMask = accesses,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &memory,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace

void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 later) {
    barrier_before(commands, later, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

void barrier_between_dispatches(VkCommandBuffer commands) {
    barrier_before(commands, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                   VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT);
}

void copy(VkCommandBuffer commands, VkBuffer source, VkDeviceSize source_offset, VkBuffer target,
          VkDeviceSize target_offset, VkDeviceSize size) {
    const VkBufferCopy region{.srcOffset = source_offset, .dstOffset = target_offset, .size = size};
    if (size > 0) vkCmdCopyBuffer(commands, source, target, 1, &region);
}

void begin_rendering(VkCommandBuffer commands, VkExtent2D extent, const Attachment& depth, const Attachment& colour) {
    const VkRenderingAttachmentInfo depth_info = describe(depth);
    const VkRenderingAttachmentInfo colour_info = describe(colour);
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {.extent = extent},
        .layerCount = 1,
        .colorAttachmentCount = colour.view ? 1U : 0U,
        .pColorAttachments = &colour_info,
        .pDepthAttachment = &depth_info,
    };
    vkCmdBeginRendering(commands, &info);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

}  // namespace cullis::gpu
