#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <typeindex>
#include <vector>

#include "cullis/gpu/instance.hpp"
#include "cullis/gpu/owned.hpp"
#include "cullis/gpu/ray_functions.hpp"

struct VmaAllocator_T;
struct VmaAllocation_T;

namespace cullis::gpu {

/// Counts a device's submissions from 1. Ticket 0 is finished from the start.
using Ticket = uint64_t;

/// How many frames the CPU may be ahead of the GPU.
inline constexpr uint32_t frames_in_flight = 3;

/// A logical device with one queue. It must outlive all that is made from it, and they are used from one thread at a
/// time.
class Device {
public:
    Device(const Instance& instance, PhysicalDevice physical);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    VkInstance instance() const { return instance_; }
    const PhysicalDevice& physical() const { return physical_; }
    VkDevice handle() const { return device_.get(); }
    const RayFunctions& rays() const { return rays_; }
    VkQueue queue() const { return queue_; }

    /// Starts the next submission, after all earlier ones' commands. One that was begun and not submitted is dropped.
    VkCommandBuffer begin();
    /// Submits it. Once its ticket is finished, the CPU sees what it wrote. The binary semaphores are a swapchain's.
    Ticket submit(VkSemaphore wait_for = VK_NULL_HANDLE, VkSemaphore then_signal = VK_NULL_HANDLE);
    /// The ticket that the next submission will get.
    Ticket next_ticket() const { return submitted_ + 1; }

    bool finished(Ticket ticket) const;
    void wait(Ticket ticket) const;
    /// Waits for every submission. It ignores a lost device, so that destructors can call it.
    void wait_idle() const noexcept;

    /// Whether the device was lost, or refused a submission. What it holds is then unknown, so `begin` throws from then
    /// on.
    bool has_failed() const { return failure_ != VK_SUCCESS; }

    /// All memory that the device has allocated, the CPU's side of transfers included.
    uint64_t allocated_bytes() const;

    /// Names an object for debuggers and validation messages.
    void label(VkObjectType type, const void* object, const char* name) const;

    /// The device's one object of a type, made at the first call and destroyed with the device. It is for what is
    /// costly to make and the same for all users, such as pipelines.
    template <typename Shared>
    Shared& shared() {
        std::shared_ptr<void>& object = shared_[typeid(Shared)];
        if (!object) object = std::make_shared<Shared>();
        return *static_cast<Shared*>(object.get());
    }

private:
    friend class AccelerationStructure;
    friend class Buffer;
    friend class Image;

    struct Destroy {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
        void operator()(VmaAllocator_T* allocator) const;
    };
    struct Submission {
        Owned<VkCommandPool> pool;
        VkCommandBuffer commands = VK_NULL_HANDLE;
    };
    struct Retired {
        VkBuffer buffer;
        VmaAllocation_T* allocation;
        VkAccelerationStructureKHR structure;
        Ticket last_use;
    };
    static constexpr size_t max_submissions_in_flight = 8;

    Submission make_submission() const;
    Submission& next_submission() { return submissions_[next_ticket() % max_submissions_in_flight]; }
    /// Each destroys something once every command recorded so far has finished.
    void retire(VkBuffer buffer, VmaAllocation_T* allocation);
    void retire(VkAccelerationStructureKHR structure);
    void destroy_retired(Ticket finished);
    Ticket last_finished() const;
    /// As `check`, for a call whose failure cannot be recovered from.
    void check_or_fail(VkResult result, std::string_view action) const;

    VkInstance instance_;
    PhysicalDevice physical_;
    std::unique_ptr<VkDevice_T, Destroy> device_;
    std::unique_ptr<VmaAllocator_T, Destroy> allocator_;
    VkQueue queue_ = VK_NULL_HANDLE;
    PFN_vkSetDebugUtilsObjectNameEXT set_object_name_;
    RayFunctions rays_;
    Owned<VkSemaphore> timeline_;
    std::array<Submission, max_submissions_in_flight> submissions_;
    std::vector<Retired> retired_;
    std::map<std::type_index, std::shared_ptr<void>> shared_;
    Ticket submitted_ = 0;
    bool recording_ = false;
    mutable VkResult failure_ = VK_SUCCESS;
};

}  // namespace cullis::gpu
