#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cullis::gpu {

/// The features of Vulkan 1.0, 1.2 and 1.3.
struct Features {
    VkPhysicalDeviceFeatures2 vulkan10{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceVulkan12Features vulkan12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features vulkan13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};

    /// Links the three and gives the first.
    VkPhysicalDeviceFeatures2* chain();
};

/// The images that a scene's textures can use, and so that a device must be able to bind.
inline constexpr uint32_t max_bound_images = 16384;

/// Features and limits that a device lacks, by their Vulkan names.
struct Lacks {
    std::vector<std::string> always;
    std::vector<std::string> for_compute_raster;
    std::vector<std::string> for_hardware_raster;
    std::vector<std::string> for_shadows;

    /// What keeps the device from drawing at all: empty if either rasteriser will run.
    std::vector<std::string> fatal() const;
};

/// The parts, with the separator between them.
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

struct PhysicalDevice {
    /// From the least promising to the most.
    enum class Kind { cpu, other, virtual_gpu, integrated_gpu, discrete_gpu };

    VkPhysicalDevice handle = VK_NULL_HANDLE;
    std::string name;
    std::string driver;
    std::string uuid;
    Kind kind = Kind::other;
    /// The largest heap of the device's own memory.
    uint64_t memory_bytes = 0;
    uint64_t max_buffer_bytes = 0;
    uint32_t min_subgroup_size = 0;
    uint32_t max_subgroup_size = 0;
    uint32_t queue_family = 0;
    uint32_t timestamp_bits = 0;
    double timestamp_period_ns = 0;
    uint32_t max_image_side = 0;
    uint32_t sub_pixel_bits = 0;
    float max_anisotropy = 1;
    /// Those that Cullis can use and it has. A Device is made with them.
    Features features;
    /// The extensions that a Device is made with.
    std::vector<const char*> extensions;
    Lacks lacks;

    // `enable_ray_tracing` sets these.
    bool traces_rays = false;
    uint32_t max_ray_instances = 0;
    uint32_t ray_scratch_alignment = 0;
    uint32_t shader_handle_bytes = 0;
    uint32_t shader_table_alignment = 0;

    static PhysicalDevice inspect(VkPhysicalDevice handle);
    bool offers(std::string_view extension) const;
};

/// Has a Device made from it trace rays, unless it lacks what that needs. Drivers can start more slowly for it.
void enable_ray_tracing(PhysicalDevice& device);

std::string_view to_string(PhysicalDevice::Kind kind);

/// The most promising usable device of those that `wanted` names: any, if it is empty; any but a CPU, if it is "gpu";
/// else an index into `devices`, a UUID, or part of a name, in either case. Throws a device error with the cause.
const PhysicalDevice& choose_device(std::span<const PhysicalDevice> devices, std::string_view wanted = {});

}  // namespace cullis::gpu
