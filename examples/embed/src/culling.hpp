// All that it takes to cull the engine's views with Cullis. A slot is an index into City::objects, and a bin a Batch.
#pragma once

#include <cullis/cull/culler.hpp>
#include <cullis/cull/or_throw.hpp>

#include "engine.hpp"

namespace cull = cullis::cull;

inline void require_culling(Features& features) {
    cull::require_features(cull::Output::draws, features.vulkan10, features.vulkan12, features.vulkan13);
}

inline cull::Culler make_culler(const Gpu& gpu) {
    std::array<cull::Bin, batch_count> bins{};
    bins[glass].occludes = false;
    const cull::Features enabled{gpu.features.vulkan10, gpu.features.vulkan12, gpu.features.vulkan13};
    return or_throw(cull::Culler::create({vkGetInstanceProcAddr, gpu.instance, gpu.physical_device, gpu.device, enabled,
                                          cull::Output::draws, cull::Level::full, bins}));
}

struct Culling {
    Culling(Gpu& gpu, const Engine& engine, uint32_t slot_count) : culler(make_culler(gpu)), slots(slot_count) {
        for (const View& view : engine.views) {
            const Image& depth = view.depth;
            const cull::ViewLimits limits{.extent = depth.extent, .slots = slots};
            const VkDeviceSize size = or_throw(culler.memory_size(limits));
            const Buffer memory = gpu.make_buffer(size, cull::buffer_usage, Access::gpu_only);
            views.push_back(or_throw(culler.make_view(limits, {memory.handle, 0, memory.size, memory.address})));
            depths.push_back(or_throw(culler.make_depth_image(
                {.view = depth.view, .format = depth.format, .extent = depth.extent, .samples = depth.samples})));
        }
        for (Buffer& buffer : objects)
            buffer = gpu.make_buffer(slots * sizeof(cull::Object), cull::buffer_usage, Access::mapped);
    }

    /// Writes the frame's objects.
    cull::Scene describe(const City& city, const Frame& frame) const {
        for (uint32_t slot = 0; slot < slots; ++slot) {
            const Object& object = city.objects[slot];
            static_cast<cull::Object*>(objects[frame.index].data)[slot] = {
                .world_from_mesh = cull::rows_of(object.world_from_mesh.data()),
                .bounds_min = object.mesh.bounds_min,
                .bin = object.batch,
                .bounds_max = object.mesh.bounds_max,
                .view_mask = object.view_mask,
                .index_count = object.mesh.index_count,
                .first_index = object.mesh.first_index,
                .vertex_offset = object.mesh.vertex_offset,
                .first_instance = slot,
            };
        }
        return {.slots = objects[frame.index].address, .slot_count = slots};
    }

    /// Takes the place of Engine::draw_everything.
    void draw(const Engine& engine, const Frame& frame, const cull::Scene& scene, ViewIndex index) {
        const View& view = engine.views[index];
        const auto draw_phase = [&](cull::Phase phase, VkAttachmentLoadOp load) {
            engine.begin_pass(frame, view, load);
            for (const Batch batch : {solids, plants, glass}) {
                engine.bind(frame, view, batch);
                or_throw(culler.record_draw(frame.commands, views[index], phase, batch));
            }
            Engine::end_pass(frame, view);
        };
        const cull::Camera eye{
            .clip_from_world = cull::columns_of(view.clip_from_world.data()),
            .viewport = view.viewport,
            .depth_compare = view.depth_compare,
            .view_mask = view.mask,
        };
        or_throw(culler.record_phase_one(frame.commands, views[index], scene, eye));
        draw_phase(cull::Phase::one, VK_ATTACHMENT_LOAD_OP_CLEAR);
        or_throw(culler.record_phase_two(frame.commands, views[index], depths[index]));
        draw_phase(cull::Phase::two, VK_ATTACHMENT_LOAD_OP_LOAD);
    }

    cull::Culler culler;
    uint32_t slots;
    std::vector<cull::View> views;
    std::vector<cull::DepthImage> depths;
    std::array<Buffer, frames_in_flight> objects;
};
