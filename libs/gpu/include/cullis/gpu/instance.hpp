#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "cullis/gpu/physical_device.hpp"

namespace cullis::gpu {

struct InstanceOptions {
    /// If set, the validation layer runs, with its synchronisation checks, and each warning or error comes here.
    std::function<void(std::string_view)> on_validation_message;
    /// Those that a window system asks for.
    std::vector<const char*> extensions;
};

/// The connection to the Vulkan drivers. It must outlive its devices.
class Instance {
public:
    explicit Instance(InstanceOptions options = {});
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    VkInstance handle() const { return instance_.get(); }

    /// Every device, usable or not, in the loader's order.
    std::vector<PhysicalDevice> devices() const;

private:
    struct Destroy {
        void operator()(VkInstance instance) const { vkDestroyInstance(instance, nullptr); }
    };

    InstanceOptions options_;
    std::unique_ptr<VkInstance_T, Destroy> instance_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace cullis::gpu
