#include "requirements.hpp"

#include <algorithm>

#include "passes.h"

namespace cullis::cull {
namespace {

constexpr VkSubgroupFeatureFlags subgroup_operations =
    VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;

/// Calls `visit(name, flag)` on each feature that a form of output needs.
void for_each_required(Output output, auto& vulkan10, auto& vulkan12, auto& vulkan13, const auto& visit) {
    visit("bufferDeviceAddress", vulkan12.bufferDeviceAddress);
    visit("scalarBlockLayout", vulkan12.scalarBlockLayout);
    visit("subgroupBroadcastDynamicId", vulkan12.subgroupBroadcastDynamicId);
    visit("computeFullSubgroups", vulkan13.computeFullSubgroups);
    visit("maintenance4", vulkan13.maintenance4);
    visit("synchronization2", vulkan13.synchronization2);
    if (output == Output::draws) {
        visit("multiDrawIndirect", vulkan10.multiDrawIndirect);
        visit("drawIndirectFirstInstance", vulkan10.drawIndirectFirstInstance);
        visit("drawIndirectCount", vulkan12.drawIndirectCount);
    }
    if (output == Output::packed_indices) visit("fullDrawIndexUint32", vulkan10.fullDrawIndexUint32);
}

}  // namespace

void require_features(Output output, VkPhysicalDeviceFeatures& vulkan10, VkPhysicalDeviceVulkan12Features& vulkan12,
                      VkPhysicalDeviceVulkan13Features& vulkan13) {
    for_each_required(output, vulkan10, vulkan12, vulkan13,
                      [](const char* /*name*/, VkBool32& flag) { flag = VK_TRUE; });
}

const char* missing_feature(Output output, const Features& features) {
    const char* missing = nullptr;
    for_each_required(output, features.vulkan10, features.vulkan12, features.vulkan13,
                      [&](const char* name, VkBool32 flag) {
                          if (!flag && !missing) missing = name;
                      });
    return missing;
}

Result<VkPhysicalDeviceLimits> check_requirements(const CullerInfo& info) {
    if (!info.get_instance_proc_addr || !info.instance || !info.physical_device || !info.device) {
        return Error::missing_handle;
    }
    if (missing_feature(info.output, info.enabled)) return Error::feature_not_enabled;

    const auto get_properties = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(
        info.get_instance_proc_addr(info.instance, "vkGetPhysicalDeviceProperties2"));
    if (!get_properties) return Error::device_unsupported;
    VkPhysicalDeviceSubgroupSizeControlProperties sizes{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &sizes};
    VkPhysicalDeviceProperties2 device{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroup};
    get_properties(info.physical_device, &device);

    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    if (device.properties.apiVersion < VK_API_VERSION_1_3 ||
        std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]) < block_size ||
        sizes.minSubgroupSize < 4 || (subgroup.supportedOperations & subgroup_operations) != subgroup_operations) {
        return Error::device_unsupported;
    }
    return limits;
}

}  // namespace cullis::cull
