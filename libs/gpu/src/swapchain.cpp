#include "cullis/gpu/swapchain.hpp"

#include <algorithm>

#include "cullis/error.hpp"
#include "cullis/gpu/commands.hpp"
#include "listed.hpp"

namespace cullis::gpu {
namespace {

constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
constexpr VkColorSpaceKHR colour_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;

VkFormat choose_format(const PhysicalDevice& device, VkSurfaceKHR surface) {
    for (const auto& offered : listed<VkSurfaceFormatKHR>("inspect the window", vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                          device.handle, surface)) {
        const bool is_plain = offered.format == VK_FORMAT_B8G8R8A8_UNORM || offered.format == VK_FORMAT_R8G8B8A8_UNORM;
        if (is_plain && offered.colorSpace == colour_space) return offered.format;
    }
    throw Error(Error::Kind::device, "the display has no format with 8 bits a colour");
}

Owned<VkSemaphore> make_semaphore(VkDevice device) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return make_owned(device, info, vkCreateSemaphore, vkDestroySemaphore, "make a semaphore");
}

VkOffset3D far_corner(VkExtent2D extent) {
    return {static_cast<int32_t>(extent.width), static_cast<int32_t>(extent.height), 1};
}

}  // namespace

void require_presenting(PhysicalDevice& device, VkSurfaceKHR surface) {
    VkBool32 presents = VK_FALSE;
    check(vkGetPhysicalDeviceSurfaceSupportKHR(device.handle, device.queue_family, surface, &presents),
          "inspect the window");
    if (!presents) device.lacks.always.emplace_back("a way to show images on this display");
    if (!device.features.vulkan13.dynamicRendering) device.lacks.always.emplace_back("dynamicRendering");
    device.extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
}

Swapchain::Swapchain(Device& device, VkSurfaceKHR surface)
    : device_(device), surface_(surface), format_(choose_format(device.physical(), surface)) {
    for (Turn& turn : turns_) turn.acquired = make_semaphore(device.handle());
}

VkCommandBuffer Swapchain::begin(VkExtent2D window_extent, const Image* picture) {
    is_stale_ |= window_extent.width != window_extent_.width || window_extent.height != window_extent_.height;
    if (is_stale_) remake(window_extent);
    if (is_stale_) return VK_NULL_HANDLE;
    const Turn& turn = turns_.front();
    device_.wait(turn.ticket);
    if (!accept(vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), UINT64_MAX, turn.acquired.get(),
                                      VK_NULL_HANDLE, &target_))) {
        return VK_NULL_HANDLE;
    }

    commands_ = device_.begin();
    const Target& target = targets_[target_];
    if (picture) copy_to_target(commands_, *picture);
    transition(commands_, target.image, whole_image,
               picture ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_UNDEFINED,
               VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    const Attachment::Use use = picture ? Attachment::Use::add_to : Attachment::Use::clear;
    begin_rendering(commands_, extent_, {}, {target.view.get(), use, {.color = {.float32 = {0, 0, 0, 1}}}});
    return commands_;
}

void Swapchain::present() {
    const Target& target = targets_[target_];
    vkCmdEndRendering(commands_);
    transition(commands_, target.image, whole_image, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
               VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    VkSemaphore drawn = target.drawn.get();
    turns_.front().ticket = device_.submit(turns_.front().acquired.get(), drawn);
    std::ranges::rotate(turns_, turns_.begin() + 1);

    VkSwapchainKHR swapchain = swapchain_.get();
    const VkPresentInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain,
        .pImageIndices = &target_,
    };
    accept(vkQueuePresentKHR(device_.queue(), &info));
}

void Swapchain::remake(VkExtent2D window_extent) {
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical().handle, surface_, &limits),
          "inspect the window");
    // X11 allows only the window's size as it is now, which may be newer than the caller's. Wayland allows any.
    const VkExtent2D extent{
        std::clamp(window_extent.width, limits.minImageExtent.width, limits.maxImageExtent.width),
        std::clamp(window_extent.height, limits.minImageExtent.height, limits.maxImageExtent.height),
    };
    if (extent.width == 0 || extent.height == 0) return;

    device_.wait_idle();
    const VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = limits.minImageCount,
        .imageFormat = format_,
        .imageColorSpace = colour_space,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        // The lowest bit, which is OPAQUE where that is offered.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & -alphas),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_.get(),
    };
    targets_.clear();
    swapchain_ = make_owned(device_.handle(), info, vkCreateSwapchainKHR, vkDestroySwapchainKHR, "make a swapchain");
    for (VkImage image :
         listed<VkImage>("make a swapchain", vkGetSwapchainImagesKHR, device_.handle(), swapchain_.get())) {
        targets_.push_back(make_target(image));
    }
    window_extent_ = window_extent;
    extent_ = extent;
    is_stale_ = false;
}

Swapchain::Target Swapchain::make_target(VkImage image) const {
    const VkImageViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format_,
        .subresourceRange = whole_image,
    };
    return {image, make_owned(device_.handle(), info, vkCreateImageView, vkDestroyImageView, "make a swapchain"),
            make_semaphore(device_.handle())};
}

bool Swapchain::accept(VkResult result) {
    is_stale_ |= result != VK_SUCCESS;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
    check(result, "show a frame");
    return true;
}

void Swapchain::copy_to_target(VkCommandBuffer commands, const Image& picture) const {
    constexpr VkImageSubresourceLayers colour{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit blit{
        .srcSubresource = colour,
        .srcOffsets = {{}, far_corner(picture.info().extent)},
        .dstSubresource = colour,
        .dstOffsets = {{}, far_corner(extent_)},
    };
    VkImage target = targets_[target_].image;
    transition(commands, target, whole_image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    // Unlike a copy, a blit puts the channels in the window's order.
    vkCmdBlitImage(commands, picture.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_NEAREST);
}

}  // namespace cullis::gpu
