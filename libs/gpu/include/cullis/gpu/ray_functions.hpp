#pragma once

#include <vulkan/vulkan_core.h>

namespace cullis::gpu {

/// What the loader does not export. They are null unless the device traces rays.
struct RayFunctions {
    explicit RayFunctions(VkDevice device);

    PFN_vkGetAccelerationStructureBuildSizesKHR get_build_sizes;
    PFN_vkCreateAccelerationStructureKHR create_structure;
    PFN_vkDestroyAccelerationStructureKHR destroy_structure;
    PFN_vkGetAccelerationStructureDeviceAddressKHR get_structure_address;
    PFN_vkCmdBuildAccelerationStructuresKHR cmd_build_structures;
    PFN_vkCreateRayTracingPipelinesKHR create_pipelines;
    PFN_vkGetRayTracingShaderGroupHandlesKHR get_group_handles;
    PFN_vkCmdTraceRaysIndirectKHR cmd_trace_rays;
};

}  // namespace cullis::gpu
