#include "cullis/gpu/image.hpp"

#include <vk_mem_alloc.h>

#include <algorithm>
#include <format>

namespace cullis::gpu {
namespace {

VkImageAspectFlags aspects_of(const ImageInfo& info) {
    if (!(info.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) return VK_IMAGE_ASPECT_COLOR_BIT;
    const bool has_stencil = info.format >= VK_FORMAT_D16_UNORM_S8_UINT && info.format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | (has_stencil ? VkFlags{VK_IMAGE_ASPECT_STENCIL_BIT} : 0);
}

VkImageSubresourceLayers colour_level(uint32_t level) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

VkOffset3D far_corner(VkExtent2D extent, uint32_t level) {
    const auto side = [&](uint32_t size) { return static_cast<int32_t>(std::max(size >> level, 1U)); };
    return {side(extent.width), side(extent.height), 1};
}

}  // namespace

void transition(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = range,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .imageMemoryBarrierCount = 1,
        .pImageMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void Image::Destroy::operator()(VkImage image) const {
    vmaDestroyImage(allocator, image, allocation);
}

Image::Image(Device& device, const ImageInfo& info) : info_(info) {
    const std::string action =
        std::format("allocate {}x{} pixels for {}", info.extent.width, info.extent.height, info.label);
    const VkImageCreateInfo image_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = info.format,
        .extent = {info.extent.width, info.extent.height, 1},
        .mipLevels = info.levels,
        .arrayLayers = 1,
        .samples = static_cast<VkSampleCountFlagBits>(info.samples),
        .usage = info.usage,
    };
    const VmaAllocationCreateInfo wanted{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    VkImage image = VK_NULL_HANDLE;
    VmaAllocation allocation = VK_NULL_HANDLE;
    check(vmaCreateImage(device.allocator_.get(), &image_info, &wanted, &image, &allocation, nullptr), action);
    image_ = {image, {device.allocator_.get(), allocation}};
    device.label(VK_OBJECT_TYPE_IMAGE, image, info.label);

    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = info.format,
        .subresourceRange = {aspects_of(info) & ~VkFlags{VK_IMAGE_ASPECT_STENCIL_BIT}, 0, info.levels, 0, 1},
    };
    view_ = make_owned(device.handle(), view_info, vkCreateImageView, vkDestroyImageView, action);
}

void Image::transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to, uint32_t first_level,
                       uint32_t levels) const {
    gpu::transition(commands, handle(), {aspects_of(info_), first_level, levels, 0, 1}, from, to);
}

void Image::fill(VkCommandBuffer commands, const Buffer& texels) const {
    constexpr VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, written);
    const VkBufferImageCopy copy{
        .imageSubresource = colour_level(0),
        .imageExtent = {info_.extent.width, info_.extent.height, 1},
    };
    vkCmdCopyBufferToImage(commands, texels.handle(), handle(), written, 1, &copy);
    transition(commands, written, read, 0, 1);

    // A blit of an sRGB image filters in linear light.
    for (uint32_t level = 1; level < info_.levels; ++level) {
        const VkImageBlit blit{
            .srcSubresource = colour_level(level - 1),
            .srcOffsets = {{}, far_corner(info_.extent, level - 1)},
            .dstSubresource = colour_level(level),
            .dstOffsets = {{}, far_corner(info_.extent, level)},
        };
        vkCmdBlitImage(commands, handle(), read, handle(), written, 1, &blit, VK_FILTER_LINEAR);
        transition(commands, written, read, level, 1);
    }
    transition(commands, read, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
}

}  // namespace cullis::gpu
