// What is made of devices that are poorer than the one at hand.
#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "cullis/testing/gpu_test.hpp"

namespace {

/// Changes the properties that the driver gives, which are chained from Vulkan 1.0's up.
using Impairment = void (*)(VkPhysicalDeviceLimits&, VkPhysicalDeviceVulkan12Properties&,
                            VkPhysicalDeviceVulkan13Properties&);
Impairment impairment = nullptr;

}  // namespace

// In this program, it stands in front of the loader's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void vkGetPhysicalDeviceProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(dlsym(RTLD_NEXT, __func__))(device, properties);
    if (!impairment) return;
    auto* vulkan11 = static_cast<VkPhysicalDeviceVulkan11Properties*>(properties->pNext);
    auto* vulkan12 = static_cast<VkPhysicalDeviceVulkan12Properties*>(vulkan11->pNext);
    impairment(properties->properties.limits, *vulkan12,
               *static_cast<VkPhysicalDeviceVulkan13Properties*>(vulkan12->pNext));
}

namespace cullis::gpu {
namespace {

using Names = std::vector<std::string>;

class Capabilities : public testing::GpuTest {
protected:
    Lacks lacks_with(Impairment change) const {
        impairment = change;
        const PhysicalDevice impaired = PhysicalDevice::inspect(device.physical().handle);
        impairment = nullptr;
        return impaired.lacks;
    }
};

TEST_F(Capabilities, features_that_shaders_use_and_validation_does_not_check_are_enabled) {
    EXPECT_TRUE(device.physical().features.vulkan10.features.shaderSampledImageArrayDynamicIndexing);
    EXPECT_TRUE(device.physical().features.vulkan12.subgroupBroadcastDynamicId);
}

TEST_F(Capabilities, lavapipe_has_the_subgroups_that_it_is_told_to) {
    const char* bits = std::getenv("LP_NATIVE_VECTOR_WIDTH");
    if (!bits) GTEST_SKIP() << "it is for the tests in tests/subgroups";
    EXPECT_EQ(device.physical().min_subgroup_size * 32, std::stoul(bits));
    EXPECT_EQ(device.physical().max_subgroup_size * 32, std::stoul(bits));
}

TEST_F(Capabilities, too_few_descriptors_are_refused_by_name) {
    const Lacks lacks = lacks_with([](auto& /*limits*/, auto& vulkan12, auto& /*vulkan13*/) {
        vulkan12.maxPerStageDescriptorUpdateAfterBindSampledImages = max_bound_images + 1;
        vulkan12.maxDescriptorSetUpdateAfterBindSamplers = 80;
    });
    EXPECT_EQ(lacks.fatal(), (Names{"maxPerStageDescriptorUpdateAfterBindSampledImages of 16640",
                                    "maxDescriptorSetUpdateAfterBindSamplers of 128"}));
}

TEST_F(Capabilities, subgroups_that_vary_too_much_for_shared_memory_rule_out_only_the_compute_rasteriser) {
    const Lacks lacks = lacks_with([](auto& limits, auto& /*vulkan12*/, auto& vulkan13) {
        limits.maxComputeSharedMemorySize = 16384;
        vulkan13.minSubgroupSize = 4;
        vulkan13.maxSubgroupSize = 128;
    });
    EXPECT_EQ(lacks.for_compute_raster, Names{"maxComputeSharedMemorySize of 32768"});
    EXPECT_EQ(lacks.fatal(), Names{});
}

}  // namespace
}  // namespace cullis::gpu
