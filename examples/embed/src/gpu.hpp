// A Vulkan device, and short ways to make things on it.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <vector>

/// Throws unless it is VK_SUCCESS.
void check(VkResult result);

struct Features {
    VkPhysicalDeviceFeatures vulkan10{};
    VkPhysicalDeviceVulkan12Features vulkan12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features vulkan13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

enum class Access { gpu_only, mapped };

struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceSize size = 0;
    /// With the usage SHADER_DEVICE_ADDRESS.
    VkDeviceAddress address = 0;
    /// With Access::mapped.
    void* data = nullptr;
};

struct Image {
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D extent{};
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
};

/// Owns all that is made through it. The queue must be idle when it goes.
class Gpu {
public:
    explicit Gpu(const Features& wanted);

    Buffer make_buffer(VkDeviceSize size, VkBufferUsageFlags usage, Access access);
    /// Fills in the handles.
    Image make_image(Image image, VkImageUsageFlags usage);

    /// Calls a vkCreate function now, and its vkDestroy function at the end.
    template <typename Handle, typename Info>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &handle));
        at_end([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    void at_end(std::function<void()> action) { clean_up_.actions.push_back(std::move(action)); }

    Features features;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    uint32_t queue_family = 0;
    VkQueue queue = VK_NULL_HANDLE;

private:
    /// Runs its actions when it goes, the last first.
    struct CleanUp {
        CleanUp() = default;
        CleanUp(const CleanUp&) = delete;
        CleanUp& operator=(const CleanUp&) = delete;
        ~CleanUp();

        std::vector<std::function<void()>> actions;
    };

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, Access access, VkMemoryAllocateFlags flags);

    CleanUp clean_up_;
};

// Both barriers wait for all earlier commands, which is slow but short to write.

void change_layout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to);
/// Lets the CPU read what earlier commands wrote, once their fence has signalled.
void show_to_host(VkCommandBuffer commands);
