#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <string_view>
#include <type_traits>

#include "cullis/gpu/result.hpp"

namespace cullis::gpu {

template <typename Handle>
struct Destroy {
    VkDevice device;
    void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*);

    void operator()(Handle handle) const { destroy(device, handle, nullptr); }
};

/// Owns an object of a device. The GPU must be done with it before it goes.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<Handle>>;

/// Makes an object with a vkCreate function, to be ended by the matching vkDestroy function.
template <typename Info, typename Handle>
Owned<Handle> make_owned(VkDevice device, const Info& info,
                         VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), std::string_view action) {
    Handle handle = VK_NULL_HANDLE;
    check(create(device, &info, nullptr, &handle), action);
    return {handle, {device, destroy}};
}

}  // namespace cullis::gpu
