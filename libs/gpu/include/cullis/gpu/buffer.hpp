#pragma once

#include <cstddef>
#include <span>

#include "cullis/gpu/device.hpp"

namespace cullis::gpu {

/// Where a buffer lives. The CPU can reach all but the first; `shared` is for a little that it writes each frame and
/// shaders read often, and is in the device's memory where the CPU can write to that.
enum class Placement { device, upload, readback, shared };

/// A buffer for any use, which shaders reach by address. Its contents start undefined. It may be dropped at
/// any time: its memory stays until the commands recorded so far have finished.
class Buffer {
public:
    Buffer() = default;
    /// Throws a device error that names `label` if the device has no room. Shaders load up to 16 bytes at once.
    Buffer(Device& device, VkDeviceSize size, Placement placement, const char* label, VkDeviceSize alignment = 16);

    VkBuffer handle() const { return buffer_.get(); }
    VkDeviceSize size() const { return size_; }
    VkDeviceAddress address() const { return address_; }
    /// The contents, unless the placement is `device`.
    std::span<std::byte> bytes() const { return {mapped_, mapped_ ? size_ : 0}; }

private:
    struct Retire {
        Device* device;
        VmaAllocation_T* allocation;

        void operator()(VkBuffer buffer) const { device->retire(buffer, allocation); }
    };

    std::unique_ptr<VkBuffer_T, Retire> buffer_;
    VkDeviceSize size_ = 0;
    VkDeviceAddress address_ = 0;
    std::byte* mapped_ = nullptr;
};

}  // namespace cullis::gpu
