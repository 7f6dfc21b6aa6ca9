// The two forms in which phase two takes the depth that phase one's draws left.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <memory>

namespace cullis::cull {

struct DepthImageInfo {
    /// A 2D view of the depth aspect alone, of an image made with the usage SAMPLED.
    VkImageView view = VK_NULL_HANDLE;
    /// The layout that the host has it in during phase two: GENERAL, or one in which depth is read-only.
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    /// Any depth format, with or without stencil.
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D extent{};
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

/// A host's depth image, with the descriptor set through which the culler reads it. `Culler::make_depth_image` makes
/// it. Like the image view, it must stay until the commands that use it have finished; and it must go before its
/// culler.
class DepthImage {
public:
    DepthImage(DepthImage&& other) noexcept;
    DepthImage& operator=(DepthImage&& other) noexcept;
    ~DepthImage();

    struct State;

private:
    friend class Culler;

    explicit DepthImage(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Depth as 32-bit floats in a buffer, for a rasteriser in compute. Its pixel (0, 0) is the image's, and it holds at
/// least the viewport, within 4 GiB. Strides count floats.
struct DepthBuffer {
    VkDeviceAddress address = 0;
    uint32_t samples = 1;
    uint32_t sample_stride = 1;
    uint32_t pixel_stride = 1;
    uint32_t row_stride = 0;
};

}  // namespace cullis::cull
