#pragma once

#include <span>

#include "cullis/gpu/buffer.hpp"

namespace cullis::gpu {

/// A small uniform buffer with its descriptor set, for what every lane of a pass reads.
class Uniforms {
public:
    Uniforms(Device& device, VkDeviceSize size, const char* label);

    /// Records a transfer that replaces the contents. Shaders see them after a barrier.
    void update(VkCommandBuffer commands, std::span<const std::byte> contents) const;

    VkDescriptorSetLayout layout() const { return layout_.get(); }
    VkDescriptorSet set() const { return set_; }

private:
    Buffer buffer_;
    Owned<VkDescriptorSetLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace cullis::gpu
