#include "cullis/gpu/device.hpp"

#include <vk_mem_alloc.h>

#include <algorithm>

#include "cullis/gpu/commands.hpp"
#include "ray_support.hpp"

namespace cullis::gpu {
namespace {

VkDevice make_device(const PhysicalDevice& physical) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = physical.queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    Features features = physical.features;
    const RayFeatures with_rays(features.chain());
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = physical.traces_rays ? static_cast<const void*>(&with_rays.pipelines) : features.chain(),
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = static_cast<uint32_t>(physical.extensions.size()),
        .ppEnabledExtensionNames = physical.extensions.data(),
    };
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical.handle, &info, nullptr, &device), "open " + physical.name);
    return device;
}

VmaAllocator make_allocator(VkInstance instance, VkPhysicalDevice physical, VkDevice device) {
    const VmaAllocatorCreateInfo info{
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = physical,
        .device = device,
        // Our buffers are few and mostly large. Small blocks keep the small ones from reserving hundreds of MB.
        .preferredLargeHeapBlockSize = VkDeviceSize{8} << 20,
        .instance = instance,
        .vulkanApiVersion = VK_API_VERSION_1_3,
    };
    VmaAllocator allocator = VK_NULL_HANDLE;
    check(vmaCreateAllocator(&info, &allocator), "make the memory allocator");
    return allocator;
}

Owned<VkSemaphore> make_timeline(VkDevice device) {
    const VkSemaphoreTypeCreateInfo type{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
    };
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    return make_owned(device, info, vkCreateSemaphore, vkDestroySemaphore, "make a semaphore");
}

VkSemaphoreSubmitInfo around_all_commands(VkSemaphore semaphore, uint64_t value = 0) {
    return {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = semaphore,
        .value = value,
        .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    };
}

}  // namespace

void Device::Destroy::operator()(VmaAllocator allocator) const {
    vmaDestroyAllocator(allocator);
}

Device::Device(const Instance& instance, PhysicalDevice physical)
    : instance_(instance.handle()),
      physical_(std::move(physical)),
      device_(make_device(physical_)),
      allocator_(make_allocator(instance_, physical_.handle, handle())),
      set_object_name_(reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(
          vkGetInstanceProcAddr(instance_, "vkSetDebugUtilsObjectNameEXT"))),
      rays_(handle()),
      timeline_(make_timeline(handle())) {
    vkGetDeviceQueue(handle(), physical_.queue_family, 0, &queue_);
    for (Submission& submission : submissions_) submission = make_submission();
}

Device::~Device() {
    wait_idle();
    shared_.clear();
    destroy_retired(next_ticket());
}

Device::Submission Device::make_submission() const {
    const VkCommandPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = physical_.queue_family,
    };
    Submission submission{make_owned(handle(), pool, vkCreateCommandPool, vkDestroyCommandPool, "make a command pool")};
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = submission.pool.get(),
        .commandBufferCount = 1,
    };
    check(vkAllocateCommandBuffers(handle(), &info, &submission.commands), "make a command buffer");
    return submission;
}

VkCommandBuffer Device::begin() {
    check(failure_, "use the GPU again");
    if (next_ticket() > max_submissions_in_flight) wait(next_ticket() - max_submissions_in_flight);
    if (!retired_.empty()) destroy_retired(last_finished());

    const Submission& submission = next_submission();
    const VkCommandBufferBeginInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    check(vkResetCommandPool(handle(), submission.pool.get(), 0), "record commands");
    check(vkBeginCommandBuffer(submission.commands, &info), "record commands");
    recording_ = true;
    return submission.commands;
}

Ticket Device::submit(VkSemaphore wait_for, VkSemaphore then_signal) {
    VkCommandBuffer commands = next_submission().commands;
    barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    check_or_fail(vkEndCommandBuffer(commands), "record commands");

    const VkCommandBufferSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands,
    };
    const VkSemaphoreSubmitInfo awaited = around_all_commands(wait_for);
    const std::array signalled{around_all_commands(timeline_.get(), next_ticket()), around_all_commands(then_signal)};
    const VkSubmitInfo2 info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = wait_for ? 1U : 0U,
        .pWaitSemaphoreInfos = &awaited,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &work,
        .signalSemaphoreInfoCount = then_signal ? 2U : 1U,
        .pSignalSemaphoreInfos = signalled.data(),
    };
    check_or_fail(vkQueueSubmit2(queue_, 1, &info, VK_NULL_HANDLE), "submit work to the GPU");
    recording_ = false;
    return ++submitted_;
}

Ticket Device::last_finished() const {
    Ticket ticket = 0;
    check_or_fail(vkGetSemaphoreCounterValue(handle(), timeline_.get(), &ticket), "poll the GPU");
    return ticket;
}

void Device::check_or_fail(VkResult result, std::string_view action) const {
    if (result < VK_SUCCESS) failure_ = result;
    check(result, action);
}

bool Device::finished(Ticket ticket) const {
    return ticket <= last_finished();
}

void Device::wait(Ticket ticket) const {
    VkSemaphore timeline = timeline_.get();
    const VkSemaphoreWaitInfo info{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &timeline,
        .pValues = &ticket,
    };
    check_or_fail(vkWaitSemaphores(handle(), &info, UINT64_MAX), "wait for the GPU");
}

void Device::wait_idle() const noexcept {
    vkQueueWaitIdle(queue_);
}

void Device::retire(VkBuffer buffer, VmaAllocation allocation) {
    retired_.push_back(
        {.buffer = buffer, .allocation = allocation, .last_use = recording_ ? next_ticket() : submitted_});
}

void Device::retire(VkAccelerationStructureKHR structure) {
    retired_.push_back({.structure = structure, .last_use = recording_ ? next_ticket() : submitted_});
}

void Device::destroy_retired(Ticket finished) {
    std::erase_if(retired_, [&](const Retired& retired) {
        if (retired.last_use > finished) return false;
        if (retired.structure) rays_.destroy_structure(handle(), retired.structure, nullptr);
        vmaDestroyBuffer(allocator_.get(), retired.buffer, retired.allocation);
        return true;
    });
}

uint64_t Device::allocated_bytes() const {
    VmaTotalStatistics statistics{};
    vmaCalculateStatistics(allocator_.get(), &statistics);
    return statistics.total.statistics.blockBytes;
}

void Device::label(VkObjectType type, const void* object, const char* name) const {
    const VkDebugUtilsObjectNameInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = reinterpret_cast<uint64_t>(object),
        .pObjectName = name,
    };
    check(set_object_name_(handle(), &info), "name an object");
}

}  // namespace cullis::gpu
