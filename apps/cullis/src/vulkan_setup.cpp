#include "vulkan_setup.hpp"

#include <atomic>

#include "console.hpp"

namespace cullis::app {
namespace {

std::atomic<bool> had_validation_message = false;

void report(std::string_view message) {
    had_validation_message = true;
    say(message);
}

gpu::PhysicalDevice chosen_device(const gpu::Instance& instance, const DeviceOptions& options) {
    gpu::PhysicalDevice device = gpu::choose_device(instance.devices(), options.device);
    if (options.shadows.value_or(false)) gpu::enable_ray_tracing(device);
    return device;
}

}  // namespace

gpu::InstanceOptions instance_options(const DeviceOptions& options) {
    return options.validate ? gpu::InstanceOptions{.on_validation_message = report} : gpu::InstanceOptions{};
}

void say_if_on_cpu(const gpu::PhysicalDevice& device, const DeviceOptions& options) {
    if (device.kind == gpu::PhysicalDevice::Kind::cpu && options.device.empty()) {
        say("no usable GPU, so drawing on the CPU, slowly, with lavapipe: " + device.name);
    }
}

Gpu::Gpu(const DeviceOptions& options)
    : instance(instance_options(options)), device(instance, chosen_device(instance, options)) {}

bool validation_failed() {
    return had_validation_message;
}

}  // namespace cullis::app
