#include "cullis/gpu/result.hpp"

#include <format>
#include <string>

#include "cullis/error.hpp"

namespace cullis::gpu {
namespace {

std::string cause(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "out of GPU memory";
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost";
        case VK_ERROR_INITIALIZATION_FAILED:
            return "no Vulkan driver could start a device";
        case VK_ERROR_INCOMPATIBLE_DRIVER:
            return "no Vulkan driver was found";
        case VK_ERROR_LAYER_NOT_PRESENT:
            return "the validation layer is not installed";
        case VK_ERROR_SURFACE_LOST_KHR:
            return "the window was lost";
        default:
            return std::format("Vulkan error {}", static_cast<int>(result));
    }
}

}  // namespace

void check(VkResult result, std::string_view action) {
    if (result < VK_SUCCESS) throw Error(Error::Kind::device, std::format("cannot {}: {}", action, cause(result)));
}

}  // namespace cullis::gpu
