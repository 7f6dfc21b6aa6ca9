#include "gpu.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace {

/// The first discrete GPU, or else the first device.
VkPhysicalDevice choose_device(VkInstance instance) {
    uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    if (count == 0) throw std::runtime_error("there is no Vulkan device");
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
    const auto discrete = std::ranges::find_if(devices, [](VkPhysicalDevice device) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    });
    return discrete != devices.end() ? *discrete : devices.front();
}

uint32_t choose_queue_family(VkPhysicalDevice device) {
    constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (uint32_t family = 0; family < count; ++family) {
        if ((families[family].queueFlags & wanted) == wanted) return family;
    }
    throw std::runtime_error("the device has no queue for both graphics and compute");
}

}  // namespace

void check(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("Vulkan failed with VkResult " + std::to_string(result));
}

Gpu::Gpu(const Features& wanted) : features(wanted) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance_info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
    };
    check(vkCreateInstance(&instance_info, nullptr, &instance));
    at_end([this] { vkDestroyInstance(instance, nullptr); });

    physical_device = choose_device(instance);
    queue_family = choose_queue_family(physical_device);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    features.vulkan12.pNext = &features.vulkan13;
    const VkDeviceCreateInfo device_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features.vulkan12,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
        .pEnabledFeatures = &features.vulkan10,
    };
    check(vkCreateDevice(physical_device, &device_info, nullptr, &device));
    at_end([this] { vkDestroyDevice(device, nullptr); });
    vkGetDeviceQueue(device, queue_family, 0, &queue);
}

Gpu::CleanUp::~CleanUp() {
    for (; !actions.empty(); actions.pop_back()) actions.back()();
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements& needs, Access access, VkMemoryAllocateFlags flags) {
    VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (access == Access::mapped) wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
            continue;
        const VkMemoryAllocateFlagsInfo more{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, .flags = flags};
        return make(vkAllocateMemory, vkFreeMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &more, needs.size, type});
    }
    throw std::runtime_error("the device has no suitable memory");
}

Buffer Gpu::make_buffer(VkDeviceSize size, VkBufferUsageFlags usage, Access access) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    Buffer buffer{make(vkCreateBuffer, vkDestroyBuffer, info), size};
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
    const bool has_address = usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    VkDeviceMemory memory = allocate(needs, access, has_address ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
    check(vkBindBufferMemory(device, buffer.handle, memory, 0));

    if (access == Access::mapped) check(vkMapMemory(device, memory, 0, size, 0, &buffer.data));
    if (has_address) {
        const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer.handle};
        buffer.address = vkGetBufferDeviceAddress(device, &address);
    }
    return buffer;
}

Image Gpu::make_image(Image image, VkImageUsageFlags usage) {
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = image.format,
        .extent = {image.extent.width, image.extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = image.samples,
        .usage = usage,
    };
    image.handle = make(vkCreateImage, vkDestroyImage, info);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image.handle, &needs);
    check(vkBindImageMemory(device, image.handle, allocate(needs, Access::gpu_only, 0), 0));

    const VkImageViewCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = image.format,
        .subresourceRange = {image.aspect, 0, 1, 0, 1},
    };
    image.view = make(vkCreateImageView, vkDestroyImageView, view);
    return image;
}

void change_layout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image.handle,
        .subresourceRange = {image.aspect, 0, 1, 0, 1},
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

void show_to_host(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                         nullptr, 0, nullptr);
}
