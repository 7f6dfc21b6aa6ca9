#include "cullis/gpu/instance.hpp"

#include <algorithm>

#include "cullis/gpu/result.hpp"
#include "listed.hpp"

namespace cullis::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr const char* debug_utils = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;  // the loader itself provides it

VkBool32 forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                         const VkDebugUtilsMessengerCallbackDataEXT* message, void* options) {
    static_cast<const InstanceOptions*>(options)->on_validation_message(message->pMessage);
    return VK_FALSE;
}

}  // namespace

Instance::Instance(InstanceOptions options) : options_(std::move(options)) {
    const bool validates = options_.on_validation_message != nullptr;
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = &options_,
    };
    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT synchronisation{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                                            &on};
    const VkLayerSettingsCreateInfoEXT settings{
        .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
        .pNext = &messenger,
        .settingCount = 1,
        .pSettings = &synchronisation,
    };
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "Cullis",
        .apiVersion = VK_API_VERSION_1_3,
    };
    std::vector<const char*> extensions = options_.extensions;
    extensions.push_back(debug_utils);
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validates ? &settings : nullptr,
        .pApplicationInfo = &application,
        .enabledLayerCount = validates ? 1U : 0U,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    VkInstance instance = VK_NULL_HANDLE;
    check(vkCreateInstance(&info, nullptr, &instance), "start Vulkan");
    instance_.reset(instance);

    if (validates) {
        const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
        check(create(instance, &messenger, nullptr, &messenger_), "listen to the validation layer");
    }
}

Instance::~Instance() {
    if (!messenger_) return;
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle(), "vkDestroyDebugUtilsMessengerEXT"));
    destroy(handle(), messenger_, nullptr);
}

std::vector<PhysicalDevice> Instance::devices() const {
    const auto handles = listed<VkPhysicalDevice>("list the devices", vkEnumeratePhysicalDevices, handle());
    std::vector<PhysicalDevice> devices(handles.size());
    std::ranges::transform(handles, devices.begin(), PhysicalDevice::inspect);
    return devices;
}

}  // namespace cullis::gpu
