#include "requirements.hpp"

#include <algorithm>

#include "passes.h"

namespace cullis::cull {
namespace {

constexpr std::array vulkan12_features{
    &VkPhysicalDeviceVulkan12Features::bufferDeviceAddress,
    &VkPhysicalDeviceVulkan12Features::scalarBlockLayout,
};
constexpr std::array vulkan13_features{
    &VkPhysicalDeviceVulkan13Features::computeFullSubgroups,
    &VkPhysicalDeviceVulkan13Features::maintenance4,
    &VkPhysicalDeviceVulkan13Features::synchronization2,
};
constexpr VkSubgroupFeatureFlags subgroup_operations =
    VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;

bool all_enabled(const auto& features, const auto& enabled) {
    return std::ranges::all_of(features, [&](auto feature) { return enabled.*feature == VK_TRUE; });
}

}  // namespace

void require_features(VkPhysicalDeviceVulkan12Features& vulkan12, VkPhysicalDeviceVulkan13Features& vulkan13) {
    for (const auto feature : vulkan12_features) vulkan12.*feature = VK_TRUE;
    for (const auto feature : vulkan13_features) vulkan13.*feature = VK_TRUE;
}

Result<VkPhysicalDeviceLimits> check_requirements(const CullerInfo& info) {
    if (!info.get_instance_proc_addr || !info.instance || !info.physical_device || !info.device) {
        return Error::missing_handle;
    }
    if (!all_enabled(vulkan12_features, info.enabled_vulkan12) ||
        !all_enabled(vulkan13_features, info.enabled_vulkan13)) {
        return Error::feature_not_enabled;
    }

    const auto get_properties = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(
        info.get_instance_proc_addr(info.instance, "vkGetPhysicalDeviceProperties2"));
    if (!get_properties) return Error::device_unsupported;
    VkPhysicalDeviceSubgroupProperties subgroup{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 device{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroup};
    get_properties(info.physical_device, &device);

    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    if (device.properties.apiVersion < VK_API_VERSION_1_3 ||
        std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]) < block_size ||
        (subgroup.supportedOperations & subgroup_operations) != subgroup_operations) {
        return Error::device_unsupported;
    }
    return limits;
}

}  // namespace cullis::cull
