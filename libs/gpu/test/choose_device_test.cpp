#include <array>

#include "cullis/testing/gpu_test.hpp"

namespace cullis::gpu {
namespace {

using enum PhysicalDevice::Kind;
using testing::throws;

std::vector<PhysicalDevice> workstation() {
    return {
        {.name = "llvmpipe", .uuid = "00-aa", .kind = cpu, .memory_bytes = 64},
        {.name = "Iris 2",
         .uuid = "11-bb",
         .kind = integrated_gpu,
         .memory_bytes = 32,
         .lacks = {.for_compute_raster = {"shaderInt64"}}},
        {.name = "Card 3060", .uuid = "22-cc", .kind = discrete_gpu, .memory_bytes = 8},
        {.name = "Card 4090", .uuid = "33-dd", .kind = discrete_gpu, .memory_bytes = 24},
        {.name = "Relic",
         .kind = discrete_gpu,
         .memory_bytes = 48,
         .lacks = {.always = {"maintenance4"},
                   .for_compute_raster = {"shaderInt64"},
                   .for_hardware_raster = {"dynamicRendering"}}},
    };
}

TEST(ChooseDevice, the_default_is_the_largest_usable_discrete_gpu) {
    EXPECT_EQ(choose_device(workstation()).name, "Card 4090");
    EXPECT_EQ(choose_device(workstation(), "gpu").name, "Card 4090");
}

TEST(ChooseDevice, a_device_is_named_by_index_uuid_or_part_of_its_name) {
    EXPECT_EQ(choose_device(workstation(), "2").name, "Card 3060");
    EXPECT_EQ(choose_device(workstation(), "11-BB").name, "Iris 2");
    EXPECT_EQ(choose_device(workstation(), "3060").name, "Card 3060");
    EXPECT_EQ(choose_device(workstation(), "LLVM").name, "llvmpipe");
}

TEST(ChooseDevice, without_a_usable_gpu_the_default_is_the_cpu_and_gpu_is_refused_with_the_cause) {
    const std::array devices{workstation().front(), workstation().back()};
    EXPECT_EQ(choose_device(devices).name, "llvmpipe");
    EXPECT_TRUE(throws(Error::Kind::device, "Relic lacks maintenance4, shaderInt64, dynamicRendering",
                       [&] { choose_device(devices, "gpu"); }));
}

TEST(ChooseDevice, an_unknown_name_is_refused_with_the_known_ones) {
    EXPECT_TRUE(throws(Error::Kind::device, "llvmpipe, Iris 2", [] { choose_device(workstation(), "7"); }));
    EXPECT_TRUE(throws(Error::Kind::device, "no Vulkan driver", [] { choose_device({}); }));
}

}  // namespace
}  // namespace cullis::gpu
