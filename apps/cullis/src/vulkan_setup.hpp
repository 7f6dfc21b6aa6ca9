#pragma once

#include "cullis/gpu/device.hpp"
#include "options.hpp"

namespace cullis::app {

gpu::InstanceOptions instance_options(const DeviceOptions& options);

/// Says so if the device is the CPU and the options did not ask for that.
void say_if_on_cpu(const gpu::PhysicalDevice& device, const DeviceOptions& options);

/// Vulkan, started on the device that the options name.
struct Gpu {
    explicit Gpu(const DeviceOptions& options);

    gpu::Instance instance;
    gpu::Device device;
};

/// Whether the validation layer has had anything to say.
bool validation_failed();

}  // namespace cullis::app
