#include "cullis/testing/gpu_test.hpp"

#include <cstdlib>
#include <utility>
#include <vector>

#include "cullis/gpu/bundled_drivers.hpp"

namespace cullis::testing {
namespace {

struct Keeper : ::testing::Environment {
    void TearDown() override {
        while (!objects.empty()) objects.pop_back();
    }

    std::vector<std::shared_ptr<void>> objects;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): as GoogleTest registers tests
auto* const keeper = static_cast<Keeper*>(::testing::AddGlobalTestEnvironment(new Keeper));

}  // namespace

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

Gpu::Gpu() : instance(failing_on_messages()), device(instance, test_device(instance)) {}

void* keep_for_all_tests(std::shared_ptr<void> object) {
    return keeper->objects.emplace_back(std::move(object)).get();
}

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
