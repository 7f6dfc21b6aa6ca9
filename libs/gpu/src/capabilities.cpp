#include <algorithm>
#include <array>
#include <format>

#include "cullis/gpu/physical_device.hpp"
#include "listed.hpp"
#include "ray_support.hpp"

namespace cullis::gpu {
namespace {

constexpr uint32_t required_workgroup_size = 256;
/// More than there are combinations of glTF's filters and wraps.
constexpr uint32_t required_samplers = 128;
/// For the textures and their samplers, with room for a frame's uniforms and targets.
constexpr uint32_t required_descriptors = max_bound_images + 2 * required_samplers;

void need(bool is_present, std::string name, std::vector<std::string>& lacks) {
    if (!is_present) lacks.push_back(std::move(name));
}

void need_at_least(uint32_t least, uint32_t limit, const char* name, std::vector<std::string>& lacks) {
    need(limit >= least, std::format("{} of {}", name, least), lacks);
}

#define NEED_AT_LEAST(least, properties, limit, lacks) need_at_least(least, (properties).limit, #limit, lacks)

/// Takes each feature that Cullis can use from those that the device offers, or notes what its lack rules out.
void inspect_features(PhysicalDevice& device) {
    Features offered;
    vkGetPhysicalDeviceFeatures2(device.handle, offered.chain());
    std::vector<std::string> optional;
    const auto take = [](VkBool32 is_offered, VkBool32& taken, const char* name, std::vector<std::string>& lacks) {
        taken = is_offered;
        need(is_offered, name, lacks);
    };
#define TAKE(version, feature, lacks) take(offered.version.feature, device.features.version.feature, #feature, lacks)
    TAKE(vulkan10.features, shaderInt64, device.lacks.always);
    TAKE(vulkan10.features, shaderSampledImageArrayDynamicIndexing, device.lacks.always);
    TAKE(vulkan12, bufferDeviceAddress, device.lacks.always);
    TAKE(vulkan12, scalarBlockLayout, device.lacks.always);
    TAKE(vulkan12, timelineSemaphore, device.lacks.always);
    TAKE(vulkan12, descriptorBindingPartiallyBound, device.lacks.always);
    TAKE(vulkan12, descriptorBindingSampledImageUpdateAfterBind, device.lacks.always);
    TAKE(vulkan12, descriptorBindingUpdateUnusedWhilePending, device.lacks.always);
    TAKE(vulkan12, runtimeDescriptorArray, device.lacks.always);
    TAKE(vulkan12, shaderSampledImageArrayNonUniformIndexing, device.lacks.always);
    TAKE(vulkan12, subgroupBroadcastDynamicId, device.lacks.always);
    TAKE(vulkan13, computeFullSubgroups, device.lacks.always);
    TAKE(vulkan13, maintenance4, device.lacks.always);
    TAKE(vulkan13, synchronization2, device.lacks.always);

    TAKE(vulkan12, shaderBufferInt64Atomics, device.lacks.for_compute_raster);

    TAKE(vulkan10.features, fullDrawIndexUint32, device.lacks.for_hardware_raster);
    TAKE(vulkan13, dynamicRendering, device.lacks.for_hardware_raster);

    TAKE(vulkan10.features, samplerAnisotropy, optional);
    TAKE(vulkan10.features, shaderCullDistance, optional);
    // For a program that hosts the culler's other forms on this device.
    TAKE(vulkan10.features, depthClamp, optional);
    TAKE(vulkan10.features, drawIndirectFirstInstance, optional);
    TAKE(vulkan10.features, fragmentStoresAndAtomics, optional);
    TAKE(vulkan10.features, multiDrawIndirect, optional);
    TAKE(vulkan12, drawIndirectCount, optional);
#undef TAKE
}

void inspect_hardware_raster(PhysicalDevice& device, const VkPhysicalDeviceLimits& limits) {
    std::vector<std::string>& lacks = device.lacks.for_hardware_raster;
    VkFormatProperties depth{};
    vkGetPhysicalDeviceFormatProperties(device.handle, VK_FORMAT_D32_SFLOAT, &depth);
    need(depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, "D32_SFLOAT depth attachments",
         lacks);
    need(limits.standardSampleLocations, "standardSampleLocations", lacks);
}

void inspect_workgroups(Lacks& lacks, const VkPhysicalDeviceLimits& limits, VkSubgroupFeatureFlags operations,
                        const VkPhysicalDeviceVulkan13Properties& sizes) {
    NEED_AT_LEAST(required_workgroup_size, limits, maxComputeWorkGroupInvocations, lacks.always);
    NEED_AT_LEAST(required_workgroup_size, limits, maxComputeWorkGroupSize[0], lacks.always);
    NEED_AT_LEAST(4, sizes, minSubgroupSize, lacks.always);
    need(operations & VK_SUBGROUP_FEATURE_BALLOT_BIT, "subgroup ballots", lacks.always);
    need(operations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, "subgroup arithmetic", lacks.always);
    need(operations & VK_SUBGROUP_FEATURE_VOTE_BIT, "subgroup votes", lacks.for_compute_raster);
    need(operations & VK_SUBGROUP_FEATURE_QUAD_BIT, "subgroup quads", lacks.for_compute_raster);

    // The rasteriser's workgroup is at least the largest subgroup. The driver may cut it into the smallest, and each
    // keeps a meshlet's vertices. Every other pass fits the guaranteed 16 KiB.
    constexpr uint32_t bytes_per_subgroup = 1024;
    const uint32_t subgroups = sizes.maxSubgroupSize / std::max(sizes.minSubgroupSize, 1U);
    NEED_AT_LEAST(subgroups * bytes_per_subgroup, limits, maxComputeSharedMemorySize, lacks.for_compute_raster);
}

/// Vulkan's own minimums for these hold only with the whole of `descriptorIndexing`.
void inspect_descriptors(std::vector<std::string>& lacks, const VkPhysicalDeviceVulkan12Properties& limits) {
    NEED_AT_LEAST(required_descriptors, limits, maxUpdateAfterBindDescriptorsInAllPools, lacks);
    NEED_AT_LEAST(required_descriptors, limits, maxPerStageUpdateAfterBindResources, lacks);
    NEED_AT_LEAST(required_descriptors, limits, maxPerStageDescriptorUpdateAfterBindSampledImages, lacks);
    NEED_AT_LEAST(required_descriptors, limits, maxDescriptorSetUpdateAfterBindSampledImages, lacks);
    NEED_AT_LEAST(required_samplers, limits, maxPerStageDescriptorUpdateAfterBindSamplers, lacks);
    NEED_AT_LEAST(required_samplers, limits, maxDescriptorSetUpdateAfterBindSamplers, lacks);
}

PhysicalDevice::Kind kind_of(VkPhysicalDeviceType type) {
    using enum PhysicalDevice::Kind;
    constexpr std::array in_vulkans_order{other, integrated_gpu, discrete_gpu, virtual_gpu, cpu};
    return type < in_vulkans_order.size() ? in_vulkans_order[type] : other;
}

std::string uuid_text(std::span<const uint8_t, VK_UUID_SIZE> bytes) {
    std::string text;
    for (size_t i = 0; i < bytes.size(); ++i) {
        text += std::format("{}{:02x}", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "", bytes[i]);
    }
    return text;
}

void inspect_properties(PhysicalDevice& device) {
    VkPhysicalDeviceVulkan13Properties vulkan13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &vulkan13};
    VkPhysicalDeviceVulkan11Properties vulkan11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &vulkan12};
    VkPhysicalDeviceProperties2 vulkan10{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &vulkan11};
    vkGetPhysicalDeviceProperties2(device.handle, &vulkan10);
    const VkPhysicalDeviceLimits& limits = vulkan10.properties.limits;

    device.driver = std::format("{} {}", vulkan12.driverName, vulkan12.driverInfo);
    device.uuid = uuid_text(vulkan11.deviceUUID);
    device.max_buffer_bytes = std::min(vulkan11.maxMemoryAllocationSize, vulkan13.maxBufferSize);
    device.max_image_side =
        std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
    // Lavapipe's anisotropic filter takes its footprint from neighbouring lanes, which in compute hold other surfaces.
    if (device.features.vulkan10.features.samplerAnisotropy && device.kind != PhysicalDevice::Kind::cpu) {
        device.max_anisotropy = limits.maxSamplerAnisotropy;
    }
    device.sub_pixel_bits = limits.subPixelPrecisionBits;
    device.min_subgroup_size = vulkan13.minSubgroupSize;
    device.max_subgroup_size = vulkan13.maxSubgroupSize;
    device.timestamp_period_ns = limits.timestampPeriod;

    inspect_workgroups(device.lacks, limits, vulkan11.subgroupSupportedOperations, vulkan13);
    inspect_descriptors(device.lacks.always, vulkan12);
    inspect_hardware_raster(device, limits);
}

void inspect_memory(PhysicalDevice& device) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device.handle, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            device.memory_bytes = std::max(device.memory_bytes, heap.size);
    }
}

void inspect_queues(PhysicalDevice& device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device.handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device.handle, &count, families.data());

    const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& properties) {
        constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        return (properties.queueFlags & both) == both && properties.timestampValidBits > 0;
    });
    if (family == families.end()) {
        device.lacks.always.emplace_back("a graphics and compute queue with timestamps");
        return;
    }
    device.queue_family = static_cast<uint32_t>(family - families.begin());
    device.timestamp_bits = family->timestampValidBits;
}

}  // namespace

VkPhysicalDeviceFeatures2* Features::chain() {
    vulkan10.pNext = &vulkan12;
    vulkan12.pNext = &vulkan13;
    return &vulkan10;
}

std::vector<std::string> Lacks::fatal() const {
    std::vector<std::string> names = always;
    if (!for_compute_raster.empty() && !for_hardware_raster.empty()) {
        names.append_range(for_compute_raster);
        names.append_range(for_hardware_raster);
    }
    return names;
}

PhysicalDevice PhysicalDevice::inspect(VkPhysicalDevice handle) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    PhysicalDevice device{.handle = handle, .name = properties.deviceName, .kind = kind_of(properties.deviceType)};
    inspect_memory(device);
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        device.lacks.always.emplace_back("Vulkan 1.3");
        return device;
    }
    inspect_features(device);
    inspect_properties(device);
    inspect_queues(device);
    inspect_ray_tracing(device);
    return device;
}

bool PhysicalDevice::offers(std::string_view extension) const {
    const auto offered = listed<VkExtensionProperties>("list a device's extensions",
                                                       vkEnumerateDeviceExtensionProperties, handle, nullptr);
    return std::ranges::any_of(offered,
                               [&](const VkExtensionProperties& one) { return one.extensionName == extension; });
}

std::string_view to_string(PhysicalDevice::Kind kind) {
    constexpr std::array names{"CPU", "other", "virtual GPU", "integrated GPU", "discrete GPU"};
    return names[static_cast<size_t>(kind)];
}

}  // namespace cullis::gpu
