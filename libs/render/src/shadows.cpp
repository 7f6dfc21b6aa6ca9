#include "shadows.hpp"

#include <bit>
#include <format>

#include "cullis/error.hpp"
#include "spirv.hpp"

namespace cullis::render {

Shadows::Shadows(SceneData& scene, CrowdForm crowd_form)
    : scene_(scene), crowd_form_(crowd_form), meshes_(scene), builder_(scene.device) {
    const gpu::PhysicalDevice& physical = scene.device.physical();
    if (!physical.lacks.for_shadows.empty()) {
        throw Error(Error::Kind::device, std::format("{} lacks {}, which shadows need", physical.name,
                                                     gpu::joined(physical.lacks.for_shadows)));
    }
    if (!physical.traces_rays) throw Error(Error::Kind::contract, "shadows need a device with ray tracing enabled");
}

void Shadows::upload(VkCommandBuffer commands, Size size, Frame& frame) {
    meshes_.upload(commands);
    const Motion& motion = scene_.motion;
    frame.shadowing = {
        .casters = meshes_.address(),
        .material_bins = scene_.materials.bins(),
        .moving_slots = motion.slots.address(),
        .moving_bits = motion.bits.address(),
        .still_structure = prepare(still_, {frame.origin_anchor, motion.still_edits, scene_.slots.size()}),
        .moving_structure = prepare(moving_, {frame.origin_anchor, motion.moving_edits, motion.slots.size()}),
        .sunlit = with_room(scene_.device, sunlit_, sizeof(uint32_t) * size.pixels(), "the shadow mask"),
        .uses_proxies = crowd_form_ == CrowdForm::proxies && scene_.meshes.has_proxies(),
    };
}

uvec2 Shadows::prepare(TopLevel& top, const TopLevel::Source& wanted) const {
    top.wanted = wanted;
    if (wanted.count == 0) return {};
    if (wanted.count > top.room) {
        const uint32_t most = scene_.device.physical().max_ray_instances;
        if (wanted.count > most) {
            throw Error(Error::Kind::device, std::format("the device's shadows are limited to {} instances", most));
        }
        const uint32_t room = std::clamp(top.room + top.room / 4, wanted.count, most);
        top.instances = gpu::Buffer(scene_.device, sizeof(VkAccelerationStructureInstanceKHR) * room,
                                    gpu::Placement::device, "shadow casters' places");
        top.structure =
            gpu::AccelerationStructure(scene_.device, gpu::Instances{.count = room, .builds_often = top.of_moving});
        top.room = room;
    }
    return std::bit_cast<uvec2>(top.structure.address());
}

bool Shadows::record_structures(VkCommandBuffer commands, Passes& passes) {
    if (still_.wanted == still_.built && moving_.wanted == moving_.built) return false;
    gpu::barrier(commands);
    meshes_.record_builds(commands, passes);
    for (TopLevel* top : {&still_, &moving_}) build(commands, passes, *top);
    builder_.finish(commands);
    still_.built = still_.wanted;
    moving_.built = moving_.wanted;
    return true;
}

void Shadows::build(VkCommandBuffer commands, Passes& passes, const TopLevel& top) {
    const uint32_t count = top.wanted.count;
    if (top.wanted == top.built || count == 0) return;
    passes.compute("place_casters", spirv::place_casters)
        .dispatch(commands, striding_workgroups(count), CasterPass{top.instances.address(), count, top.of_moving});
    gpu::barrier(commands);
    builder_.add(commands, top.structure, gpu::Instances{top.instances.address(), count, top.of_moving});
}

void Shadows::record_mask(VkCommandBuffer commands, Rasteriser& rasteriser, Size size) const {
    const Passes::Code rays =
        rasteriser.has_visibility_buffer() ? Passes::Code(spirv::shadow_mask) : spirv::shadow_mask_exported;
    const gpu::Pipeline& pipeline =
        rasteriser.passes.get("shadow_mask", gpu::RayStages{rays, spirv::escape, spirv::cut_out},
                              {{textured_id, scene_.is_textured()}, rasteriser.sectioned()});
    gpu::barrier(commands);
    pipeline.trace(commands, {size.width, size.height});
    gpu::barrier(commands);
}

}  // namespace cullis::render
