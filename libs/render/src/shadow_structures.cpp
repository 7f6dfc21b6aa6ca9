#include "shadow_structures.hpp"

#include <bit>
#include <format>
#include <glm/geometric.hpp>

#include "cullis/error.hpp"
#include "spirv.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

void describe_ceiling_axes(Frame& frame) {
    const auto to_sun = std::bit_cast<glm::vec3>(frame.to_sun);
    const auto up = std::bit_cast<glm::vec3>(frame.up);
    const glm::vec3 across =
        glm::normalize(glm::cross(to_sun, std::abs(to_sun.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
    frame.shadowing.across_sun = to_gpu(across);
    frame.shadowing.over_sun = to_gpu(glm::cross(to_sun, across));
    // Any axis that the rays rise along is right. Up is the one in which ground is level.
    frame.shadowing.rising = glm::dot(up, to_sun) > 0.01F ? frame.up : frame.to_sun;
}

}  // namespace

ShadowStructures::ShadowStructures(SceneData& scene, CrowdForm crowd_form)
    : scene_(scene), crowd_form_(crowd_form), meshes_(scene), builder_(scene.device) {
    const gpu::PhysicalDevice& physical = scene.device.physical();
    if (!physical.lacks.for_shadows.empty()) {
        throw Error(Error::Kind::device, std::format("{} lacks {}, which shadows need", physical.name,
                                                     gpu::joined(physical.lacks.for_shadows)));
    }
    if (!physical.traces_rays) throw Error(Error::Kind::contract, "shadows need a device with ray tracing enabled");
}

void ShadowStructures::upload(VkCommandBuffer commands, Frame& frame) {
    meshes_.upload(commands);
    const Motion& motion = scene_.motion;
    frame.shadowing = {
        .casters = meshes_.address(),
        .material_bins = scene_.materials.bins(),
        .moving_slots = motion.slots.address(),
        .moving_bits = motion.bits.address(),
        .uses_proxies = crowd_form_ == CrowdForm::proxies && scene_.meshes.has_proxies(),
    };
    describe_ceiling_axes(frame);
    constexpr double large_over_typical = 64;
    frame.shadowing.large_size = static_cast<float>(large_over_typical * scene_.typical_size());
    const TopLevel::Source still{frame.origin_anchor, frame.to_sun,        frame.up,
                                 motion.still_edits,  scene_.slots.size(), frame.shadowing.large_size};
    const TopLevel::Source moving{frame.origin_anchor, frame.to_sun, frame.up, motion.moving_edits,
                                  motion.slots.size()};
    for (TopLevel& top : tops_) frame.shadowing.sets[top.set] = prepare(top, top.set == moving_set ? moving : still);
}

CasterSet ShadowStructures::prepare(TopLevel& top, const TopLevel::Source& wanted) const {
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
        top.structure = gpu::AccelerationStructure(scene_.device,
                                                   gpu::Instances{.count = room, .can_refit = top.set == moving_set});
        top.room = room;
    }
    return {std::bit_cast<uvec2>(top.structure.address()),
            with_room(scene_.device, top.ceiling, sizeof(uint32_t) * ceiling_words, "shadows' ceiling")};
}

bool ShadowStructures::record(VkCommandBuffer commands, Passes& passes) {
    if (std::ranges::none_of(tops_, [&](const TopLevel& top) { return is_outdated(top); })) return false;
    gpu::barrier(commands);
    meshes_.record_builds(commands, passes);
    for (TopLevel& top : tops_) build(commands, passes, top);
    builder_.finish(commands);
    for (TopLevel& top : tops_) top.built = top.wanted;
    moves_seen_ = scene_.motion.moving_moves;
    return true;
}

bool ShadowStructures::is_outdated(const TopLevel& top) const {
    return top.wanted != top.built || (top.set == moving_set && moves_seen_ != scene_.motion.moving_moves);
}

void ShadowStructures::build(VkCommandBuffer commands, Passes& passes, TopLevel& top) {
    const uint32_t count = top.wanted.count;
    if (!is_outdated(top) || count == 0) return;
    // A refit keeps a tree that suits the instances less and less.
    constexpr uint32_t most_refits = 30;
    top.refits = top.wanted == top.built && top.refits < most_refits ? top.refits + 1 : 0;
    const CasterPass pass{top.instances.address(), top.ceiling.address(), count, top.set, top.refits > 0};
    // A refit keeps the ceiling's grid too.
    const VkDeviceSize kept_bytes = top.refits > 0 ? sizeof(uint32_t) * ceiling_header_words : 0;
    vkCmdFillBuffer(commands, top.ceiling.handle(), kept_bytes, VK_WHOLE_SIZE, 0);
    if (top.refits == 0) {
        vkCmdFillBuffer(commands, top.instances.handle(), 0, VK_WHOLE_SIZE, 0);
        gpu::barrier_between_dispatches(commands);
    }
    passes.compute("place_casters", spirv::place_casters).dispatch(commands, striding_workgroups(count), pass);
    gpu::barrier(commands);
    if (top.refits == 0) {
        passes.compute("fit_ceiling", spirv::fit_ceiling).dispatch(commands, {1, 1}, pass);
        gpu::barrier_between_dispatches(commands);
    }
    passes.compute("raise_ceiling", spirv::raise_ceiling).dispatch(commands, striding_workgroups(count), pass);

    builder_.add(commands, top.structure, gpu::Instances{top.instances.address(), count, top.set == moving_set},
                 top.refits > 0);
}

}  // namespace cullis::render
