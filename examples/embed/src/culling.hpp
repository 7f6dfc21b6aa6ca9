// All that it takes to cull the engine's views with Cullis. A slot is an index into City::objects, and a bin a Batch.
#pragma once

#include <cullis/cull/culler.hpp>
#include <stdexcept>
#include <string>

#include "engine.hpp"

namespace cull = cullis::cull;

class Culling {
public:
    static void require(Features& features) {
        cull::require_features(cull::Output::draws, features.vulkan10, features.vulkan12, features.vulkan13);
    }

    Culling(Gpu& gpu, const Engine& engine, uint32_t slots) : culler_(make_culler(gpu)), slots_(slots) {
        for (const View& view : engine.views) {
            const Image& depth = view.depth;
            const cull::ViewLimits limits{.extent = depth.extent, .slots = slots};
            const Buffer memory = gpu.make_buffer(take(culler_.memory_size(limits)), view_usage, Access::gpu_only);
            views_.push_back(take(culler_.make_view(limits, {memory.handle, 0, memory.size, memory.address})));
            depths_.push_back(take(culler_.make_depth_image(
                {.view = depth.view, .format = depth.format, .extent = depth.extent, .samples = depth.samples})));
        }
        for (uint32_t i = 0; i < frames_in_flight; ++i) {
            objects_[i] = gpu.make_buffer(slots * sizeof(cull::Object), cull::buffer_usage, Access::mapped);
            results_[i] = gpu.make_buffer(view_count * sizeof(cull::FrameResult), cull::buffer_usage, Access::mapped);
        }
    }

    void update(const Frame& frame, const City& city) const {
        for (uint32_t slot = 0; slot < slots_; ++slot) {
            const Object& object = city.objects[slot];
            static_cast<cull::Object*>(objects_[frame.index].data)[slot] = {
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
    }

    /// Takes the place of Engine::draw_everything.
    void draw(const Engine& engine, const Frame& frame, ViewIndex index) {
        const View& view = engine.views[index];
        const auto draw_phase = [&](cull::Phase phase, VkAttachmentLoadOp load) {
            engine.begin_pass(frame, view, load);
            for (const Batch batch : {solids, plants, glass}) {
                engine.bind(frame, view, batch);
                check(culler_.record_draw(frame.commands, views_[index], phase, batch));
            }
            Engine::end_pass(frame, view);
        };
        const cull::Scene scene{.slots = objects_[frame.index].address, .slot_count = slots_};
        const cull::Camera eye{
            .clip_from_world = cull::columns_of(view.clip_from_world.data()),
            .viewport = view.viewport,
            .depth_compare = view.depth_compare,
            .view_mask = view.mask,
        };
        check(culler_.record_phase_one(frame.commands, views_[index], scene, eye));
        draw_phase(cull::Phase::one, VK_ATTACHMENT_LOAD_OP_CLEAR);
        check(culler_.record_phase_two(frame.commands, views_[index], depths_[index]));
        draw_phase(cull::Phase::two, VK_ATTACHMENT_LOAD_OP_LOAD);

        const cull::Memory result = views_[index].result();
        const VkBufferCopy copy{result.offset, index * sizeof(cull::FrameResult), sizeof(cull::FrameResult)};
        vkCmdCopyBuffer(frame.commands, result.buffer, results_[frame.index].handle, 1, &copy);
    }

    /// The frame must have finished.
    uint32_t objects_drawn(const Frame& frame, ViewIndex index) const {
        const auto& result = static_cast<const cull::FrameResult*>(results_[frame.index].data)[index];
        return result.phases[0].instances_drawn + result.phases[1].instances_drawn;
    }

private:
    static constexpr VkBufferUsageFlags view_usage = cull::buffer_usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;

    static void check(cull::Error error) {
        if (error != cull::Error::ok) throw std::runtime_error(std::string(cull::describe(error)));
    }

    template <typename Value>
    static Value take(cull::Result<Value> result) {
        check(result.error());
        return std::move(*result);
    }

    static cull::Culler make_culler(const Gpu& gpu) {
        std::array<cull::Bin, batch_count> bins{};
        bins[glass].occludes = false;
        const cull::Features enabled{gpu.features.vulkan10, gpu.features.vulkan12, gpu.features.vulkan13};
        return take(cull::Culler::create({vkGetInstanceProcAddr, gpu.instance, gpu.physical_device, gpu.device, enabled,
                                          cull::Output::draws, cull::Level::full, bins}));
    }

    cull::Culler culler_;
    uint32_t slots_;
    std::vector<cull::View> views_;
    std::vector<cull::DepthImage> depths_;
    std::array<Buffer, frames_in_flight> objects_, results_;
};
