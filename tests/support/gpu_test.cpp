#include "cullis/testing/gpu_test.hpp"

#include <cstdlib>
#include <utility>

#include "cullis/gpu/bundled_drivers.hpp"

namespace cullis::testing {

gpu::InstanceOptions failing_on_messages() {
    gpu::add_bundled_drivers();
    return {.on_validation_message = [](std::string_view message) { ADD_FAILURE() << message; }};
}

gpu::PhysicalDevice test_device(const gpu::Instance& instance) {
    const char* wanted = std::getenv("CULLIS_TEST_DEVICE");
    gpu::PhysicalDevice device = gpu::choose_device(instance.devices(), wanted ? wanted : "llvmpipe");
    gpu::enable_ray_tracing(device);
    return device;
}

GpuTest::GpuTest() : instance(failing_on_messages()), device(instance, test_device(instance)) {}

::testing::AssertionResult throws(Error::Kind kind, std::string_view words, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.kind() == kind && std::string_view(error.what()).contains(words))
            return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "kind " << std::to_underlying(error.kind()) << ": " << error.what();
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace cullis::testing
