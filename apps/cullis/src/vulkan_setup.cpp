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

gpu::InstanceOptions instance_options(const DeviceOptions& options) {
    return options.validate ? gpu::InstanceOptions{.on_validation_message = report} : gpu::InstanceOptions{};
}

}  // namespace

Gpu::Gpu(const DeviceOptions& options)
    : instance(instance_options(options)), device(instance, gpu::choose_device(instance.devices(), options.device)) {}

bool validation_failed() {
    return had_validation_message;
}

}  // namespace cullis::app
