#include "layer.hpp"

#include <execinfo.h>
#include <vulkan/vk_layer.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <optional>
#include <set>
#include <sstream>
#include <tuple>
#include <utility>

namespace cullis::faults {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>({"memory", "object", "submission", "lost"});

class Plan {
public:
    Plan() {
        const char* wanted = std::getenv("CULLIS_FAULT");
        if (!wanted) return;
        std::string kind;
        std::istringstream(wanted) >> kind >> spared_;
        kind_ = static_cast<Kind>(std::ranges::find(kind_names, kind) - kind_names.begin());
    }

    /// Gives the call that failed first under the old plan.
    std::string_view replace(std::optional<Kind> kind, uint32_t spared) {
        const std::scoped_lock lock(mutex_);
        kind_ = kind;
        spared_ = spared;
        return std::exchange(failed_, {});
    }

    void forget_sites() {
        const std::scoped_lock lock(mutex_);
        sites_.clear();
    }

    bool fails(Kind kind, std::string_view call, VkDeviceSize size) {
        const std::scoped_lock lock(mutex_);
        if (kind != kind_) return false;
        if (!failed_.empty()) return true;
        Stack stack{};
        backtrace(stack.data(), static_cast<int>(stack.size()));
        if (!sites_.emplace(stack, size).second || spared_-- > 0) return false;
        failed_ = call;
        if (const char* log = std::getenv("CULLIS_FAULT_LOG")) std::ofstream(log) << call;
        return true;
    }

private:
    using Stack = std::array<void*, 48>;

    std::mutex mutex_;
    std::optional<Kind> kind_;
    uint32_t spared_ = 0;
    std::string_view failed_;
    std::set<std::pair<Stack, VkDeviceSize>> sites_;
};

Plan& plan() {
    static Plan only;
    return only;
}

/// The layer or driver below.
struct {
    PFN_vkGetInstanceProcAddr get_instance_function;
    PFN_vkGetDeviceProcAddr get_device_function;
    VkInstance instance;
    VkDevice device;
} below;

/// Everything that was submitted to a lost device counts as finished, so it has to be.
VkResult lose_device() {
    reinterpret_cast<PFN_vkDeviceWaitIdle>(below.get_device_function(below.device, "vkDeviceWaitIdle"))(below.device);
    return VK_ERROR_DEVICE_LOST;
}

/// Stands in for the one Vulkan function that has this type.
template <typename Function>
struct Hook;

template <typename... Arguments>
struct Hook<VkResult (*)(Arguments...)> {
    static VkResult call(Arguments... arguments) {
        VkDeviceSize size = 0;
        if constexpr (std::is_same_v<decltype(next), PFN_vkCreateBuffer>)
            size = std::get<1>(std::tie(arguments...))->size;
        for (const Kind kind : kinds) {
            if (plan().fails(kind, name, size))
                return kind == Kind::lost ? lose_device() : VK_ERROR_OUT_OF_DEVICE_MEMORY;
        }
        return next(arguments...);
    }

    static inline VkResult (*next)(Arguments...);
    static inline std::string_view name;
    static inline std::set<Kind> kinds;
};

/// Gives the hook in place of `next` if `wanted` is its name.
template <typename Function>
void intercept(std::string_view name, const std::set<Kind>& kinds, std::string_view wanted, PFN_vkVoidFunction& next) {
    if (wanted != name) return;
    Hook<Function>::next = reinterpret_cast<Function>(next);
    Hook<Function>::name = name;
    Hook<Function>::kinds = kinds;
    next = reinterpret_cast<PFN_vkVoidFunction>(&Hook<Function>::call);
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* wanted) {
    using enum Kind;
    if (std::string_view(wanted) == "vkGetDeviceProcAddr")
        return reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
    PFN_vkVoidFunction function = below.get_device_function(device, wanted);
    if (!function) return nullptr;
#define INTERCEPT(name, ...) intercept<PFN_##name>(#name, {__VA_ARGS__}, wanted, function)
    INTERCEPT(vkAllocateMemory, memory, object);
    INTERCEPT(vkMapMemory, memory, object);
    INTERCEPT(vkCreateBuffer, memory, object);
    INTERCEPT(vkCreateImage, memory, object);
    INTERCEPT(vkBindBufferMemory, memory, object);
    INTERCEPT(vkBindImageMemory, memory, object);
    INTERCEPT(vkCreateSwapchainKHR, memory, object);
    INTERCEPT(vkAllocateCommandBuffers, object);
    INTERCEPT(vkAllocateDescriptorSets, object);
    INTERCEPT(vkCreateAccelerationStructureKHR, object);
    INTERCEPT(vkCreateCommandPool, object);
    INTERCEPT(vkCreateComputePipelines, object);
    INTERCEPT(vkCreateDescriptorPool, object);
    INTERCEPT(vkCreateDescriptorSetLayout, object);
    INTERCEPT(vkCreateGraphicsPipelines, object);
    INTERCEPT(vkCreateImageView, object);
    INTERCEPT(vkCreatePipelineLayout, object);
    INTERCEPT(vkCreateQueryPool, object);
    INTERCEPT(vkCreateRayTracingPipelinesKHR, object);
    INTERCEPT(vkCreateSampler, object);
    INTERCEPT(vkCreateSemaphore, object);
    INTERCEPT(vkCreateShaderModule, object);
    INTERCEPT(vkResetCommandPool, object);
    INTERCEPT(vkBeginCommandBuffer, object);
    INTERCEPT(vkEndCommandBuffer, submission);
    INTERCEPT(vkQueueSubmit, submission, lost);
    INTERCEPT(vkQueueSubmit2, submission, lost);
    INTERCEPT(vkQueueWaitIdle, lost);
    INTERCEPT(vkWaitSemaphores, lost);
    INTERCEPT(vkGetSemaphoreCounterValue, lost);
    INTERCEPT(vkGetQueryPoolResults, lost);
    INTERCEPT(vkAcquireNextImageKHR, lost);
    INTERCEPT(vkQueuePresentKHR, lost);
#undef INTERCEPT
    return function;
}

/// Takes this layer's link off the loader's list, which leaves the next layer's at its head.
template <typename LoaderInfo>
auto take_link(const void* chain, VkStructureType type) {
    const auto* info = static_cast<const LoaderInfo*>(chain);
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
        chain = info->pNext;
        info = static_cast<const LoaderInfo*>(chain);
    }
    return std::exchange(const_cast<LoaderInfo*>(info)->u.pLayerInfo, info->u.pLayerInfo->pNext);
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* host, VkInstance* instance) {
    below.get_instance_function =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create =
        reinterpret_cast<PFN_vkCreateInstance>(below.get_instance_function(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, host, instance);
    below.instance = *instance;
    return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* host,
                       VkDevice* device) {
    const auto* link = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    if (plan().fails(Kind::object, "vkCreateDevice", 0)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    below.get_device_function = link->pfnNextGetDeviceProcAddr;
    const auto create =
        reinterpret_cast<PFN_vkCreateDevice>(link->pfnNextGetInstanceProcAddr(below.instance, "vkCreateDevice"));
    const VkResult result = create(physical, info, host, device);
    below.device = *device;
    return result;
}

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* wanted) {
    const std::string_view name = wanted;
    if (name == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(get_instance_function);
    if (name == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
    if (name == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(create_device);
    return instance ? below.get_instance_function(instance, wanted) : nullptr;
}

}  // namespace

void arm(Kind kind, uint32_t spared) {
    plan().replace(kind, spared);
}

std::string_view disarm() {
    return plan().replace(std::nullopt, 0);
}

void forget_sites() {
    plan().forget_sites();
}

}  // namespace cullis::faults

/// The manifest names this as the layer's vkNegotiateLoaderLayerInterfaceVersion.
extern "C" VkResult cullis_negotiate_layer(VkNegotiateLayerInterface* layer) {
    layer->loaderLayerInterfaceVersion = std::min(layer->loaderLayerInterfaceVersion, 2U);
    layer->pfnGetInstanceProcAddr = cullis::faults::get_instance_function;
    layer->pfnGetDeviceProcAddr = cullis::faults::get_device_function;
    return VK_SUCCESS;
}
