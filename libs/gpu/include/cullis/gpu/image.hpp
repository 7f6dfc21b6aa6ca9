#pragma once

#include "cullis/gpu/buffer.hpp"

namespace cullis::gpu {

struct ImageInfo {
    const char* label = nullptr;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D extent{};
    VkImageUsageFlags usage = 0;
    uint32_t samples = 1;
    uint32_t levels = 1;
};

/// Changes the layout of any image, after all earlier commands and before all later ones.
void transition(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                VkImageLayout to);

/// A 2D image, with a view of its colour or its depth. The GPU must be done with it before it goes.
class Image {
public:
    Image() = default;
    Image(Device& device, const ImageInfo& info);

    const ImageInfo& info() const { return info_; }
    VkImage handle() const { return image_.get(); }
    VkImageView view() const { return view_.get(); }

    /// Changes the layout of some levels, after all earlier commands and before all later ones.
    void transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to, uint32_t first_level = 0,
                    uint32_t levels = VK_REMAINING_MIP_LEVELS) const;

    /// Copies level 0 from a buffer, filters each other level from the one before, and leaves them all read-only.
    void fill(VkCommandBuffer commands, const Buffer& texels) const;

private:
    struct Destroy {
        VmaAllocator_T* allocator;
        VmaAllocation_T* allocation;

        void operator()(VkImage image) const;
    };

    ImageInfo info_;
    std::unique_ptr<VkImage_T, Destroy> image_;
    Owned<VkImageView> view_;
};

}  // namespace cullis::gpu
