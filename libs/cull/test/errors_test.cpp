#include <cmath>
#include <cstring>
#include <set>

#include "cullis/cull/or_throw.hpp"
#include "cullis/gpu/image.hpp"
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

    Culler culler = or_throw(Culler::create(info_for(device)));
    ViewLimits limits{{8, 8}, 4, 4};
    gpu::Buffer buffer{device, *culler.memory_size(limits), gpu::Placement::device, "a view"};
    Memory memory{buffer.handle(), 0, buffer.size(), buffer.address()};
    View view = or_throw(culler.make_view(limits, memory));
    Camera camera = pixel_camera({8, 8});
    VkCommandBuffer commands = device.begin();
};

/// The real driver, with `Replacement::function` in place of the one called `Replacement::name`.
template <typename Replacement>
PFN_vkVoidFunction driver_with(VkInstance instance, const char* name) {
    const PFN_vkGetDeviceProcAddr for_device = [](VkDevice device, const char* wanted) {
        return wanted == Replacement::name ? reinterpret_cast<PFN_vkVoidFunction>(Replacement::function)
                                           : vkGetDeviceProcAddr(device, wanted);
    };
    if (name == Replacement::name) return reinterpret_cast<PFN_vkVoidFunction>(Replacement::function);
    return std::strcmp(name, "vkGetDeviceProcAddr") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(for_device)
                                                         : vkGetInstanceProcAddr(instance, name);
}

struct FailingShaderModules {
    static constexpr std::string_view name = "vkCreateShaderModule";
    static constexpr PFN_vkCreateShaderModule function = [](auto...) { return VK_ERROR_OUT_OF_HOST_MEMORY; };
};

struct TwoDrawsACall {
    static constexpr std::string_view name = "vkGetPhysicalDeviceProperties2";
    static void function(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
        vkGetPhysicalDeviceProperties2(device, properties);
        properties->properties.limits.maxDrawIndirectCount = 2;
    }
};

struct WholePixelViewports {
    static constexpr std::string_view name = "vkGetPhysicalDeviceProperties2";
    static void function(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
        vkGetPhysicalDeviceProperties2(device, properties);
        properties->properties.limits.viewportSubPixelBits = 0;
    }
};

struct NotedCaches {
    static constexpr std::string_view name = "vkCreateComputePipelines";
    static VkResult function(VkDevice device, VkPipelineCache cache, uint32_t count,
                             const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* allocator,
                             VkPipeline* pipelines) {
        used.insert(cache);
        return vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
    }
    static inline std::set<VkPipelineCache> used;
};

PFN_vkVoidFunction ancient_driver(VkInstance /*instance*/, const char* /*name*/) {
    return nullptr;
}

TEST_F(Errors, a_culler_is_refused_for_what_its_info_lacks) {
    const std::array<Bin, max_bins + 1> too_many{};
    EXPECT_EQ(create_with([](auto& info) { info.device = nullptr; }), Error::missing_handle);
    EXPECT_EQ(create_with([](auto& info) { info.enabled.vulkan12 = {}; }), Error::feature_not_enabled);
    EXPECT_EQ(create_with([](auto& info) { info.bins = {}; }), Error::bad_bin_count);
    EXPECT_EQ(create_with([&](auto& info) { info.bins = too_many; }), Error::bad_bin_count);
    EXPECT_EQ(create_with([](auto& info) { info.get_instance_proc_addr = ancient_driver; }), Error::device_unsupported);
    EXPECT_EQ(create_with([](auto& info) { info.get_instance_proc_addr = driver_with<FailingShaderModules>; }),
              Error::driver_failed);
}

TEST_F(Errors, or_throw_gives_the_value_or_throws_the_error_with_its_description) {
    EXPECT_EQ(or_throw(culler.memory_size(limits)), memory.size);
    try {
        or_throw(culler.memory_size({}));
        FAIL() << "nothing was thrown";
    } catch (const Failure& failure) {
        EXPECT_EQ(failure.error(), Error::bad_extent);
        EXPECT_EQ(failure.what(), describe(Error::bad_extent));
    }
}

TEST_F(Errors, the_features_that_it_asks_for_are_enough_and_a_missing_one_is_named) {
    Features features;
    require_features(Output::records, features.vulkan10, features.vulkan12, features.vulkan13);
    EXPECT_EQ(create_with([&](auto& info) { info.enabled = features; }), Error::ok);
    EXPECT_TRUE(features.vulkan12.subgroupBroadcastDynamicId);  // which validation does not check
    EXPECT_STREQ(missing_feature(Output::draws, features), "multiDrawIndirect");
    EXPECT_STREQ(missing_feature(Output::packed_indices, features), "fullDrawIndexUint32");
}

TEST_F(Errors, a_view_is_refused_past_the_limits_or_without_enough_memory) {
    EXPECT_EQ(culler.memory_size({{0, 8}}).error(), Error::bad_extent);
    EXPECT_EQ(culler.memory_size({{8, max_extent + 1}}).error(), Error::bad_extent);
    EXPECT_EQ(culler.memory_size({{8, 8}, max_slots + 1}).error(), Error::too_many_slots);
    EXPECT_EQ(culler.memory_size({{8, 8}, 1, max_placed_meshlets + 1}).error(), Error::too_many_meshlets);
    EXPECT_EQ(culler.make_view({{800, 800}}, memory).error(), Error::bad_memory);
    EXPECT_EQ(culler.make_view(limits, {memory.buffer, 0, memory.size, memory.address + 4}).error(), Error::bad_memory);
}

TEST_F(Errors, bins_may_not_hold_more_records_than_a_packed_index_can_name) {
    const std::array<Bin, 3> bins{};
    const Culler three = or_throw(Culler::create(info_for(device, Output::records, Level::off, bins)));
    EXPECT_EQ(three.memory_size({{8, 8}, 1, max_placed_meshlets}).error(), Error::too_many_records);
    EXPECT_EQ(three.memory_size({{8, 8}, 1, max_placed_meshlets, {0, 100, 100}}).error(), Error::ok);
}

TEST_F(Errors, phase_one_is_refused_for_a_bad_scene_or_view) {
    EXPECT_EQ(culler.record_phase_one(nullptr, view, {}, camera), Error::missing_handle);
    EXPECT_EQ(culler.record_phase_one(commands, view, {.slot_count = 5}, camera), Error::too_many_slots);
    EXPECT_EQ(culler.record_phase_one(commands, view, {.slot_count = 1}, camera), Error::bad_scene_address);
    EXPECT_EQ(Culler::create(info_for(device))->record_phase_one(commands, view, {}, camera),
              Error::made_by_another_culler);
}

TEST_F(Errors, phase_one_is_refused_for_a_bad_camera) {
    const auto record_with = [&](const auto& change) {
        Camera changed = camera;
        change(changed);
        return culler.record_phase_one(commands, view, {}, changed);
    };
    EXPECT_EQ(record_with([](auto& c) { c.origin[1] = 1e11; }), Error::bad_camera);
    EXPECT_EQ(record_with([](auto& c) { c.clip_from_world[2][1] = NAN; }), Error::bad_camera);
    EXPECT_EQ(record_with([](auto& c) { c.clip_from_world = {}; }), Error::bad_camera);
    EXPECT_EQ(record_with([](auto& c) { c.viewport.width = 9; }), Error::bad_viewport);
    EXPECT_EQ(record_with([](auto& c) { c.viewport.height = -8; }), Error::bad_viewport);
    EXPECT_EQ(record_with([](auto& c) { c.viewport.maxDepth = 0; }), Error::bad_viewport);
    EXPECT_EQ(record_with([](auto& c) { c.depth_compare = VK_COMPARE_OP_EQUAL; }), Error::bad_depth_compare);
}

TEST_F(Errors, phase_two_needs_a_phase_one_and_depth_that_holds_the_viewport) {
    const gpu::Image image(device, {"depth",
                                    VK_FORMAT_D16_UNORM,
                                    {8, 7},
                                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    const DepthImageInfo info{.view = image.view(), .format = VK_FORMAT_D16_UNORM, .extent = {8, 7}};
    EXPECT_EQ(culler.make_depth_image({}).error(), Error::missing_handle);
    EXPECT_EQ(culler.make_depth_image({.view = image.view(), .extent = {8, 7}}).error(), Error::bad_depth_image);

    EXPECT_EQ(culler.record_phase_two(commands, view, DepthBuffer{}), Error::phase_one_missing);
    EXPECT_EQ(culler.record_phase_one(commands, view, {}, camera), Error::ok);
    EXPECT_EQ(culler.record_phase_two(commands, view, DepthBuffer{}), Error::bad_depth_buffer);
    EXPECT_EQ(culler.record_phase_two(commands, view, or_throw(culler.make_depth_image(info))), Error::depth_mismatch);
}

TEST_F(Errors, a_depth_buffer_may_not_span_more_than_a_shader_can_index) {
    DepthBuffer depth{.address = memory.address, .row_stride = 1U << 28};
    EXPECT_EQ(culler.record_phase_one(commands, view, {}, camera), Error::ok);
    EXPECT_EQ(culler.record_phase_two(commands, view, depth), Error::bad_depth_buffer);
    depth.row_stride /= 2;
    EXPECT_EQ(culler.record_phase_two(commands, view, depth), Error::ok);
}

TEST_F(Errors, drawing_needs_a_form_that_draws_its_memory_a_recorded_phase_and_a_bin) {
    EXPECT_EQ(culler.record_draw(commands, view, Phase::one, 0), Error::wrong_output);
    EXPECT_EQ(view.set_index_memory(memory), Error::wrong_output);

    const Culler packing = or_throw(Culler::create(info_for(device, Output::packed_indices)));
    OwnedView packed(device, packing, limits);
    EXPECT_EQ(packing.record_phase_one(commands, packed.view, {}, camera), Error::no_index_memory);
    EXPECT_EQ(packed.view.set_index_memory({}), Error::bad_memory);
    EXPECT_EQ(packing.record_draw(commands, packed.view, Phase::one, 0), Error::phase_one_missing);

    packed.make_room(device, 1);
    EXPECT_EQ(packing.record_phase_one(commands, packed.view, {}, camera), Error::ok);
    EXPECT_EQ(packing.record_draw(commands, packed.view, Phase::two, 0), Error::phase_two_missing);
    EXPECT_EQ(packing.record_draw(commands, packed.view, Phase::one, 1), Error::no_such_bin);
}

/// Three boxes in view, and nothing to hide them.
class Embedding : public testing::GpuTest {
protected:
    Embedding() {
        for (int i = 0; i < 3; ++i) boxes.add(boxes.add_mesh(), box_between({2, 2, 0.4}, {6, 6, 0.5}));
    }

    Boxes boxes;
    Camera camera = pixel_camera({8, 8});
    gpu::Buffer no_depth = upload(device, std::vector<float>(64));

    void record_frame(const Culler& culler, View& view, const Scene& scene) {
        VkCommandBuffer commands = device.begin();
        or_throw(culler.record_phase_one(commands, view, scene, camera));
        or_throw(culler.record_phase_two(commands, view, DepthBuffer{.address = no_depth.address(), .row_stride = 8}));
    }

    FrameResult run_frame(const Culler& culler, OwnedView& owned, const Scene& scene) {
        record_frame(culler, owned.view, scene);
        device.wait(device.submit());
        return owned.read<FrameResult>(owned.view.result())[0];
    }
};

TEST_F(Embedding, draws_past_the_devices_limit_for_a_call_overflow_and_records_do_not) {
    for (const auto& [output, listed] : {std::pair{Output::draws, 2U}, {Output::records, 3U}}) {
        CullerInfo info = info_for(device, output, Level::frustum);
        info.get_instance_proc_addr = driver_with<TwoDrawsACall>;
        const Culler culler = or_throw(Culler::create(info));
        for (const uint32_t capacity : {0U, 3U}) {
            OwnedView owned(device, culler, {{8, 8}, 3, 3, {capacity}});
            const FrameResult result = run_frame(culler, owned, UploadedBoxes(device, boxes, output).scene);
            EXPECT_EQ(result.phases[0].bins[0].count, listed);
            EXPECT_EQ(result.instances_overflowed, 3 - listed);
        }
    }
}

TEST_F(Embedding, what_covers_a_sample_once_the_device_has_rounded_the_viewport_is_kept) {
    CullerInfo info = info_for(device, Output::records, Level::full);
    info.get_instance_proc_addr = driver_with<WholePixelViewports>;
    const Culler culler = or_throw(Culler::create(info));
    Boxes specks;
    specks.add(specks.add_mesh(), box_between({2.4, 2.4, 0.4}, {2.6, 2.6, 0.5}));
    camera.samples = 1;
    // At this width the speck is between samples, but at the 8 pixels that the device may make of it, it is on one.
    camera.viewport.width = 7.5;
    OwnedView owned(device, culler, specks.limits({8, 8}));
    const FrameResult result = run_frame(culler, owned, UploadedBoxes(device, specks, Output::records).scene);
    EXPECT_EQ(result.phases[0].instances_drawn + result.phases[1].instances_drawn, 1U);
}

TEST_F(Embedding, a_view_that_is_reset_after_a_dropped_frame_starts_afresh) {
    const Culler culler = or_throw(Culler::create(info_for(device)));
    OwnedView owned(device, culler, {{8, 8}, 4, 4});
    run_frame(culler, owned, UploadedBoxes(device, boxes, Output::records).scene);

    // The frame that is dropped holds the only commands that tell the GPU of the new scene.
    boxes.add(boxes.add_mesh(), box_between({1, 1, 0.4}, {3, 3, 0.5}));
    const UploadedBoxes grown(device, boxes, Output::records);
    record_frame(culler, owned.view, grown.scene);
    owned.view.reset();

    EXPECT_EQ(culler.record_phase_two(device.begin(), owned.view, DepthBuffer{}), Error::phase_one_missing);
    const FrameResult result = run_frame(culler, owned, grown.scene);
    EXPECT_EQ(result.phases[0].instances_drawn, 0U);
    EXPECT_EQ(result.phases[1].instances_drawn, 4U);
}

TEST_F(Embedding, every_pipeline_goes_through_the_hosts_cache_which_is_not_needed_afterwards) {
    CullerInfo info = info_for(device);
    info.get_instance_proc_addr = driver_with<NotedCaches>;
    const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    ASSERT_EQ(vkCreatePipelineCache(device.handle(), &cache, nullptr, &info.pipeline_cache), VK_SUCCESS);
    const Culler culler = or_throw(Culler::create(info));
    vkDestroyPipelineCache(device.handle(), info.pipeline_cache, nullptr);

    OwnedView owned(device, culler, boxes.limits({8, 8}));
    const FrameResult result = run_frame(culler, owned, UploadedBoxes(device, boxes, Output::records).scene);
    EXPECT_EQ(result.phases[1].instances_drawn, 3U);
    EXPECT_EQ(NotedCaches::used, std::set{info.pipeline_cache});
}

}  // namespace
}  // namespace cullis::cull
