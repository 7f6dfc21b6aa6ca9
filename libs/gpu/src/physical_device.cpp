#include "cullis/gpu/physical_device.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <tuple>

#include "cullis/error.hpp"

namespace cullis::gpu {
namespace {

constexpr uint32_t required_workgroup_size = 256;

/// Calls `visit(name, flag)` on each feature that Cullis needs.
void for_each_required(Features& features, const auto& visit) {
    visit("shaderInt64", features.vulkan10.features.shaderInt64);
    visit("bufferDeviceAddress", features.vulkan12.bufferDeviceAddress);
    visit("scalarBlockLayout", features.vulkan12.scalarBlockLayout);
    visit("shaderBufferInt64Atomics", features.vulkan12.shaderBufferInt64Atomics);
    visit("timelineSemaphore", features.vulkan12.timelineSemaphore);
    visit("computeFullSubgroups", features.vulkan13.computeFullSubgroups);
    visit("maintenance4", features.vulkan13.maintenance4);
    visit("synchronization2", features.vulkan13.synchronization2);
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
    device.min_subgroup_size = vulkan13.minSubgroupSize;
    device.max_subgroup_size = vulkan13.maxSubgroupSize;
    device.timestamp_period_ns = limits.timestampPeriod;

    const auto need = [&](bool present, const char* name) {
        if (!present) device.lacks.emplace_back(name);
    };
    need(limits.maxComputeWorkGroupInvocations >= required_workgroup_size, "maxComputeWorkGroupInvocations of 256");
    need(limits.maxComputeWorkGroupSize[0] >= required_workgroup_size, "maxComputeWorkGroupSize of 256");
    need(vulkan11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT, "subgroup ballots");
    need(vulkan11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, "subgroup arithmetic");
    need(vulkan11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_VOTE_BIT, "subgroup votes");
}

void inspect_features(PhysicalDevice& device) {
    Features features;
    vkGetPhysicalDeviceFeatures2(device.handle, features.chain());
    for_each_required(features, [&](const char* name, VkBool32 present) {
        if (!present) device.lacks.emplace_back(name);
    });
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
        return (properties.queueFlags & VK_QUEUE_COMPUTE_BIT) && properties.timestampValidBits > 0;
    });
    if (family == families.end()) {
        device.lacks.emplace_back("a compute queue with timestamps");
        return;
    }
    device.queue_family = static_cast<uint32_t>(family - families.begin());
    device.timestamp_bits = family->timestampValidBits;
}

bool matches(const PhysicalDevice& device, size_t index, std::string_view wanted) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (wanted.empty()) return true;
    if (wanted == "gpu") return device.kind != PhysicalDevice::Kind::cpu;
    // A short number is an index; a longer one, such as 4090, is part of a name.
    if (wanted.size() <= 2 && std::ranges::all_of(wanted, [](unsigned char c) { return std::isdigit(c); })) {
        return wanted == std::to_string(index);
    }
    return std::ranges::equal(device.uuid, wanted, {}, lower, lower) ||
           std::ranges::contains_subrange(device.name + " " + device.driver, wanted, {}, lower, lower);
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
    return text;
}

[[noreturn]] void refuse(std::span<const PhysicalDevice> devices, std::string_view wanted) {
    std::vector<std::string> causes;
    std::vector<std::string> names;
    for (size_t i = 0; i < devices.size(); ++i) {
        names.push_back(devices[i].name);
        if (matches(devices[i], i, wanted)) causes.push_back(devices[i].name + " lacks " + devices[i].lacks_text());
    }
    if (!causes.empty()) throw Error(Error::Kind::device, "no usable device: " + joined(causes, "; "));
    if (names.empty()) throw Error(Error::Kind::device, "no usable device: no Vulkan driver offers one");
    const std::string missing = wanted == "gpu" ? "a GPU" : std::format("a device that matches '{}'", wanted);
    throw Error(Error::Kind::device,
                std::format("no Vulkan driver offers {}; the devices are: {}", missing, joined(names, ", ")));
}

}  // namespace

VkPhysicalDeviceFeatures2* Features::chain() {
    vulkan10.pNext = &vulkan12;
    vulkan12.pNext = &vulkan13;
    return &vulkan10;
}

Features required_features() {
    Features features;
    for_each_required(features, [](const char* /*name*/, VkBool32& flag) { flag = VK_TRUE; });
    return features;
}

PhysicalDevice PhysicalDevice::inspect(VkPhysicalDevice handle) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    PhysicalDevice device{.handle = handle, .name = properties.deviceName, .kind = kind_of(properties.deviceType)};
    inspect_memory(device);
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        device.lacks.emplace_back("Vulkan 1.3");
        return device;
    }
    inspect_features(device);
    inspect_properties(device);
    inspect_queues(device);
    return device;
}

std::string PhysicalDevice::lacks_text() const {
    return joined(lacks, ", ");
}

std::string_view to_string(PhysicalDevice::Kind kind) {
    constexpr std::array names{"CPU", "other", "virtual GPU", "integrated GPU", "discrete GPU"};
    return names[static_cast<size_t>(kind)];
}

const PhysicalDevice& choose_device(std::span<const PhysicalDevice> devices, std::string_view wanted) {
    const auto promise = [](const PhysicalDevice& device) { return std::tuple(device.kind, device.memory_bytes); };
    const PhysicalDevice* best = nullptr;
    for (size_t i = 0; i < devices.size(); ++i) {
        const PhysicalDevice& device = devices[i];
        if (!device.lacks.empty() || !matches(device, i, wanted)) continue;
        if (!best || promise(device) > promise(*best)) best = &device;
    }
    if (!best) refuse(devices, wanted);
    return *best;
}

}  // namespace cullis::gpu
