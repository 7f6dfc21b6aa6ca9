#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string_view>

#include "cullis/error.hpp"
#include "cullis/gpu/device.hpp"
#include "cullis/testing/random.hpp"

namespace cullis::testing {

/// With these, any message from the validation layer fails the running test.
gpu::InstanceOptions failing_on_messages();

/// The device that tests run on: lavapipe, unless the variable CULLIS_TEST_DEVICE names another.
gpu::PhysicalDevice test_device(const gpu::Instance& instance);

/// Any message from its validation layer or the layer's synchronisation checks fails the running test.
struct Gpu {
    Gpu();

    gpu::Instance instance;
    gpu::Device device;
};

/// Has an object go after the last test, and before those that were given earlier. A message can then still fail the
/// run.
void* keep_for_all_tests(std::shared_ptr<void> object);

/// The program's one object of a type.
template <typename Shared>
Shared& shared() {
    static void* const object = keep_for_all_tests(std::make_shared<Shared>());
    return *static_cast<Shared*>(object);
}

/// A test with a device of its own.
// NOLINTNEXTLINE(misc-multiple-inheritance): its members are for the test to name
class GpuTest : public ::testing::Test, protected Gpu {};

/// A test with the device that a program's tests share, and so with every pipeline that they have compiled.
class SharedGpuTest : public ::testing::Test {
protected:
    gpu::Instance& instance = shared<Gpu>().instance;
    gpu::Device& device = shared<Gpu>().device;
};

/// Whether `action` throws an Error of that kind, with those words in its message.
::testing::AssertionResult throws(Error::Kind kind, std::string_view words, const std::function<void()>& action);

}  // namespace cullis::testing
