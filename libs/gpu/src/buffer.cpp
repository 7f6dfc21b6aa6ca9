#include "cullis/gpu/buffer.hpp"

#include <vk_mem_alloc.h>

#include <algorithm>
#include <format>

#include "cullis/error.hpp"

namespace cullis::gpu {
namespace {

constexpr VkBufferUsageFlags ray_usage = VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                         VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                                         VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;

VmaAllocationCreateInfo allocation_for(Placement placement) {
    if (placement == Placement::device) return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    const VmaAllocationCreateFlags access = placement != Placement::readback
                                                ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    return {
        .flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
        .usage =
            placement == Placement::shared ? VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE : VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
        .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    };
}

}  // namespace

Buffer::Buffer(Device& device, VkDeviceSize size, Placement placement, const char* label, VkDeviceSize alignment)
    : size_(size) {
    const std::string action = std::format("allocate {} MiB for {}", size >> 20, label);
    if (const uint64_t limit = device.physical().max_buffer_bytes; size > limit) {
        throw Error(Error::Kind::device,
                    std::format("cannot {}: the device's largest buffer is {} MiB", action, limit >> 20));
    }
    device.destroy_retired(device.last_finished());

    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = std::max(size, alignment),  // Vulkan has no empty buffers
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | (device.physical().traces_rays ? ray_usage : 0),
    };
    const VmaAllocationCreateInfo wanted = allocation_for(placement);
    VkBuffer buffer = VK_NULL_HANDLE;
    VmaAllocation allocation = VK_NULL_HANDLE;
    VmaAllocationInfo made{};
    check(vmaCreateBufferWithAlignment(device.allocator_.get(), &info, &wanted, alignment, &buffer, &allocation, &made),
          action);
    buffer_ = {buffer, {&device, allocation}};
    mapped_ = static_cast<std::byte*>(made.pMappedData);

    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
    address_ = vkGetBufferDeviceAddress(device.handle(), &address);
    device.label(VK_OBJECT_TYPE_BUFFER, buffer, label);
}

}  // namespace cullis::gpu
