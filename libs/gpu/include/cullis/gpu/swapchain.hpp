#pragma once

#include <array>
#include <vector>

#include "cullis/gpu/image.hpp"

namespace cullis::gpu {

/// Adds what a Swapchain needs to the device's extensions, or notes that it lacks it.
void require_presenting(PhysicalDevice& device, VkSurfaceKHR surface);

/// The images of a window, shown in step with its screen. They hold sRGB-encoded values in a format that converts
/// nothing. The device must have been through `require_presenting`, and the surface must outlive the Swapchain.
class Swapchain {
public:
    Swapchain(Device& device, VkSurfaceKHR surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain() { device_.wait_idle(); }

    VkFormat format() const { return format_; }

    /// Begins a submission, and a render pass over the window's next image, which starts as `picture` stretched over
    /// it, or as black. `picture` is in the layout TRANSFER_SRC_OPTIMAL. Begins nothing and gives null if the window
    /// has no area, or has just changed. It waits while `frames_in_flight` earlier images are unfinished.
    VkCommandBuffer begin(VkExtent2D window_extent, const Image* picture);
    /// Ends and submits both, and shows the image.
    void present();

private:
    struct Target {
        VkImage image;
        Owned<VkImageView> view;
        /// Only getting an image again proves that its presentation is done with a semaphore, so each has its own.
        Owned<VkSemaphore> drawn;
    };
    struct Turn {
        Owned<VkSemaphore> acquired;
        Ticket ticket = 0;
    };

    void remake(VkExtent2D window_extent);
    Target make_target(VkImage image) const;
    /// Whether a result leaves the image usable. Notes if the swapchain should be remade.
    bool accept(VkResult result);
    void copy_to_target(VkCommandBuffer commands, const Image& picture) const;

    Device& device_;
    VkSurfaceKHR surface_;
    VkFormat format_;
    Owned<VkSwapchainKHR> swapchain_;
    std::vector<Target> targets_;
    /// Oldest first.
    std::array<Turn, frames_in_flight> turns_;
    VkExtent2D window_extent_{};
    VkExtent2D extent_{};
    bool is_stale_ = true;
    uint32_t target_ = 0;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace cullis::gpu
