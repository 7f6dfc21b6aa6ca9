#pragma once

#include "cullis/gpu/device.hpp"
#include "options.hpp"

namespace cullis::app {

/// Vulkan, started on the device that the options name.
struct Gpu {
    explicit Gpu(const DeviceOptions& options);

    gpu::Instance instance;
    gpu::Device device;
};

/// Whether the validation layer has had anything to say.
bool validation_failed();

}  // namespace cullis::app
