#include "ray_support.hpp"

#include <algorithm>
#include <array>

#include "cullis/gpu/ray_functions.hpp"

namespace cullis::gpu {
namespace {

/// A device that has these must have the features in RayFeatures.
constexpr std::array ray_extensions{VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                    VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME,
                                    VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME};

}  // namespace

void inspect_ray_tracing(PhysicalDevice& device) {
    for (const char* extension : ray_extensions) {
        if (!device.offers(extension)) device.lacks.for_shadows.emplace_back(extension);
    }
}

void enable_ray_tracing(PhysicalDevice& device) {
    if (device.traces_rays || !device.lacks.for_shadows.empty()) return;
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR, &structures};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &pipelines};
    vkGetPhysicalDeviceProperties2(device.handle, &properties);

    device.extensions.append_range(ray_extensions);
    device.traces_rays = true;
    constexpr uint64_t custom_indices = 1U << 24;
    device.max_ray_instances = static_cast<uint32_t>(std::min<uint64_t>(structures.maxInstanceCount, custom_indices));
    device.ray_scratch_alignment = structures.minAccelerationStructureScratchOffsetAlignment;
    device.shader_handle_bytes = pipelines.shaderGroupHandleSize;
    device.shader_table_alignment = std::max(pipelines.shaderGroupBaseAlignment, pipelines.shaderGroupHandleSize);
}

#define LOAD(name) reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(device, #name))
RayFunctions::RayFunctions(VkDevice device)
    : get_build_sizes(LOAD(vkGetAccelerationStructureBuildSizesKHR)),
      create_structure(LOAD(vkCreateAccelerationStructureKHR)),
      destroy_structure(LOAD(vkDestroyAccelerationStructureKHR)),
      get_structure_address(LOAD(vkGetAccelerationStructureDeviceAddressKHR)),
      cmd_build_structures(LOAD(vkCmdBuildAccelerationStructuresKHR)),
      create_pipelines(LOAD(vkCreateRayTracingPipelinesKHR)),
      get_group_handles(LOAD(vkGetRayTracingShaderGroupHandlesKHR)),
      cmd_trace_rays(LOAD(vkCmdTraceRaysIndirectKHR)) {}
#undef LOAD

}  // namespace cullis::gpu
