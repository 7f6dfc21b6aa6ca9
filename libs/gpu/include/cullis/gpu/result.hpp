#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>

namespace cullis::gpu {

/// Throws a device error, "cannot ACTION: CAUSE", if a Vulkan call failed.
void check(VkResult result, std::string_view action);

}  // namespace cullis::gpu
