#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string_view>

#include "cullis/error.hpp"
#include "cullis/gpu/device.hpp"
#include "cullis/testing/random.hpp"

namespace cullis::testing {

/// With these, any message from the validation layer fails the running test.
gpu::InstanceOptions failing_on_messages();

/// The device that tests run on: lavapipe, unless the variable CULLIS_TEST_DEVICE names another.
gpu::PhysicalDevice test_device(const gpu::Instance& instance);

/// A test with a device, which fails on any message from the validation layer or its synchronisation checks.
class GpuTest : public ::testing::Test {
protected:
    GpuTest();

    gpu::Instance instance;
    gpu::Device device;
};

/// Whether `action` throws an Error of that kind, with those words in its message.
::testing::AssertionResult throws(Error::Kind kind, std::string_view words, const std::function<void()>& action);

}  // namespace cullis::testing
