#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "cullis/gpu/device.hpp"

namespace cullis::gpu {

/// One descriptor set that all stages see, with its layout and its pool.
class DescriptorSet {
public:
    /// Bindings are numbered from 0. One with several descriptors may have gaps, which may be filled at any time; any
    /// other descriptor is written only while no command that uses the set is unfinished.
    struct Binding {
        VkDescriptorType type;
        uint32_t count = 1;
    };

    DescriptorSet(Device& device, std::initializer_list<Binding> bindings);

    void write(uint32_t binding, const VkDescriptorBufferInfo& buffer) const;
    void write(uint32_t binding, uint32_t element, const VkDescriptorImageInfo& image) const;

    /// For a set with one dynamic buffer: the offset that it is bound with from now on.
    void set_dynamic_offset(uint32_t offset) { dynamic_offset_ = offset; }
    std::optional<uint32_t> dynamic_offset() const { return dynamic_offset_; }

    VkDescriptorSetLayout layout() const { return layout_.get(); }
    VkDescriptorSet handle() const { return set_; }

private:
    void update(VkWriteDescriptorSet write) const;

    VkDevice device_;
    std::vector<VkDescriptorPoolSize> sizes_;
    Owned<VkDescriptorSetLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    std::optional<uint32_t> dynamic_offset_;
};

}  // namespace cullis::gpu
