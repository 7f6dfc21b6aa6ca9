#pragma once

#include "cullis/gpu/physical_device.hpp"

namespace cullis::gpu {

/// The features that tracing rays needs, linked, with `rest` after them.
struct RayFeatures {
    explicit RayFeatures(void* rest = nullptr)
        : structures{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, rest, VK_TRUE},
          pipelines{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, &structures, VK_TRUE} {
        pipelines.rayTracingPipelineTraceRaysIndirect = VK_TRUE;
    }
    RayFeatures(const RayFeatures&) = delete;
    RayFeatures& operator=(const RayFeatures&) = delete;

    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines;
};

/// Notes what the device lacks for shadows.
void inspect_ray_tracing(PhysicalDevice& device);

}  // namespace cullis::gpu
