#include <cmath>
#include <cstring>

#include "host.hpp"

namespace cullis::cull {
namespace {

class Errors : public testing::GpuTest {
protected:
    Error create_with(const auto& change) {
        CullerInfo info = info_for(device);
        change(info);
        return Culler::create(info).error();
    }

    Culler culler = std::move(*Culler::create(info_for(device)));
    ViewLimits limits{{8, 8}, 4, 4};
    gpu::Buffer buffer{device, *culler.memory_size(limits), gpu::Placement::device, "a view"};
    Memory memory{buffer.handle(), 0, buffer.size(), buffer.address()};
    View view = *culler.make_view(limits, memory);
    VkCommandBuffer commands = device.begin();
};

/// A driver whose shader modules fail, and which is otherwise the real one.
PFN_vkVoidFunction failing_device_function(VkDevice device, const char* name) {
    const PFN_vkCreateShaderModule fail = [](auto, auto, auto, auto) { return VK_ERROR_OUT_OF_HOST_MEMORY; };
    return std::strcmp(name, "vkCreateShaderModule") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(fail)
                                                          : vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction failing_driver(VkInstance instance, const char* name) {
    return std::strcmp(name, "vkGetDeviceProcAddr") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(failing_device_function)
                                                         : vkGetInstanceProcAddr(instance, name);
}

PFN_vkVoidFunction ancient_driver(VkInstance /*instance*/, const char* /*name*/) {
    return nullptr;
}

TEST_F(Errors, a_culler_is_refused_for_what_its_info_lacks) {
    const std::array<Bin, max_bins + 1> too_many{};
    EXPECT_EQ(create_with([](auto& info) { info.device = nullptr; }), Error::missing_handle);
    EXPECT_EQ(create_with([](auto& info) { info.enabled_vulkan12 = {}; }), Error::feature_not_enabled);
    EXPECT_EQ(create_with([](auto& info) { info.bins = {}; }), Error::bad_bin_count);
    EXPECT_EQ(create_with([&](auto& info) { info.bins = too_many; }), Error::bad_bin_count);
    EXPECT_EQ(create_with([](auto& info) { info.get_instance_proc_addr = ancient_driver; }), Error::device_unsupported);
    EXPECT_EQ(create_with([](auto& info) { info.get_instance_proc_addr = failing_driver; }), Error::pipeline_failed);
}

TEST_F(Errors, the_features_that_it_asks_for_are_enough) {
    const auto only_required = [](CullerInfo& info) {
        info.enabled_vulkan12 = {};
        info.enabled_vulkan13 = {};
        require_features(info.enabled_vulkan12, info.enabled_vulkan13);
    };
    EXPECT_EQ(create_with(only_required), Error::ok);
}

TEST_F(Errors, a_view_is_refused_past_the_limits_or_without_enough_memory) {
    EXPECT_EQ(culler.memory_size({{0, 8}}).error(), Error::bad_extent);
    EXPECT_EQ(culler.memory_size({{8, max_extent + 1}}).error(), Error::bad_extent);
    EXPECT_EQ(culler.memory_size({{8, 8}, max_slots + 1}).error(), Error::too_many_slots);
    EXPECT_EQ(culler.memory_size({{8, 8}, 1, max_placed_meshlets + 1}).error(), Error::too_many_meshlets);
    EXPECT_EQ(culler.make_view({{800, 800}}, memory).error(), Error::bad_memory);
    EXPECT_EQ(culler.make_view(limits, {memory.buffer, 0, memory.size, memory.address + 4}).error(), Error::bad_memory);
}

TEST_F(Errors, phase_one_is_refused_for_a_bad_scene_camera_or_view) {
    EXPECT_EQ(culler.record_phase_one(nullptr, view, {}, {}), Error::missing_handle);
    EXPECT_EQ(culler.record_phase_one(commands, view, {.slot_count = 5}, {}), Error::too_many_slots);
    EXPECT_EQ(culler.record_phase_one(commands, view, {.slot_count = 1}, {}), Error::bad_scene_address);
    EXPECT_EQ(culler.record_phase_one(commands, view, {}, {.position = {0, 1e11, 0}}), Error::bad_camera);
    EXPECT_EQ(culler.record_phase_one(commands, view, {}, {.clip_from_relative = {vec4{NAN}}}), Error::bad_camera);
    EXPECT_EQ(Culler::create(info_for(device))->record_phase_one(commands, view, {}, {}),
              Error::view_of_another_culler);
}

TEST_F(Errors, phase_two_needs_a_phase_one_and_depth) {
    EXPECT_EQ(culler.record_phase_two(commands, view, {}), Error::phase_one_missing);
    EXPECT_EQ(culler.record_phase_one(commands, view, {}, {}), Error::ok);
    EXPECT_EQ(culler.record_phase_two(commands, view, {}), Error::bad_depth_buffer);
}

}  // namespace
}  // namespace cullis::cull
