#include "drawing_host.hpp"

#include <cstring>

#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/pass.hpp"
#include "spirv.hpp"

namespace cullis::cull {
namespace {

namespace spirv = cull_hosts::spirv;
using Code = std::span<const uint32_t>;
using Use = gpu::Attachment::Use;

constexpr VkImageLayout drawable = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;

struct BoxConstants {
    mat4 clip_from_world;
    VkDeviceAddress records, kept, positions, seen;
};

struct CopyConstants {
    VkDeviceAddress target;
    uint32_t samples;
};

gpu::GraphicsStages stages_of(const DrawingState& state, Code fragment, VkCompareOp compare) {
    return {
        .vertex_spirv = state.output == Output::draws ? Code(spirv::box_draws) : Code(spirv::box_packed),
        .fragment_spirv = fragment,
        .depth_format = state.format,
        .samples = state.samples,
        .depth_compare = compare,
        .depth_clamp = state.depth_clamp,
    };
}

/// The pipelines' fronts are counter-clockwise, so where the camera's are not, its backs are their fronts.
VkCullModeFlags cull_mode(Output output, const Camera& camera) {
    if (output == Output::draws) return VK_CULL_MODE_NONE;
    return camera.front_face == VK_FRONT_FACE_CLOCKWISE ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT;
}

}  // namespace

FrameResult Drawn::counts() const {
    FrameResult counts{};
    std::memcpy(&counts, result.bytes().data(), sizeof(counts));
    return counts;
}

DrawingHost::DrawingHost(gpu::Device& device, const DrawingState& state)
    : device_(device),
      state_(state),
      depth_(device, {"depth", state.format, state.extent,
                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, state.samples}),
      depth_set_(device, {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE}}),
      draw_depth_(device, {"depth"}, stages_of(state, {}, state.depth_compare)),
      mark_seen_(device, {"mark_seen"}, stages_of(state, spirv::mark_seen, VK_COMPARE_OP_EQUAL)),
      copy_depth_(
          device, {.label = "copy_depth", .sets = std::array<const gpu::DescriptorSet*, 1>{&depth_set_}},
          gpu::ComputeStage{state.samples == 1 ? Code(spirv::copy_depth) : Code(spirv::copy_depth_multisampled)}) {
    depth_set_.write(0, 0, {nullptr, depth_.view(), readable});
}

DepthImageInfo DrawingHost::depth_info() const {
    return {depth_.view(), readable, state_.format, state_.extent, static_cast<VkSampleCountFlagBits>(state_.samples)};
}

Drawn DrawingHost::record(VkCommandBuffer commands, const Culler& culler, const DepthImage& depth, View& view,
                          const UploadedBoxes& boxes, const Camera& camera) const {
    const auto make = [&](size_t words) {
        return gpu::Buffer(device_, 4 * words, gpu::Placement::readback, "a result");
    };
    Drawn drawn{make(size_t{state_.extent.width} * state_.extent.height * state_.samples), make(boxes.scene.slot_count),
                make(sizeof(FrameResult) / 4)};
    std::ranges::fill(drawn.seen.bytes(), std::byte{0});

    const float farthest = state_.depth_compare >= VK_COMPARE_OP_GREATER ? 0 : 1;
    const auto draw = [&](const gpu::Pipeline& pipeline, Use use, std::initializer_list<Phase> phases) {
        gpu::begin_rendering(commands, state_.extent, {depth_.view(), use, {.depthStencil = {farthest}}});
        const gpu::Pass pass(pipeline);
        pass.bind(commands);
        pass.push(commands, BoxConstants{camera.clip_from_world, view.list().address, view.kept_instances().address,
                                         boxes.positions.address(), drawn.seen.address()});
        vkCmdSetViewport(commands, 0, 1, &camera.viewport);
        vkCmdSetCullMode(commands, cull_mode(state_.output, camera));
        vkCmdBindIndexBuffer(commands, boxes.indices.handle(), 0, VK_INDEX_TYPE_UINT32);
        for (const Phase phase : phases) EXPECT_EQ(culler.record_draw(commands, view, phase, 0), Error::ok);
        vkCmdEndRendering(commands);
    };

    EXPECT_EQ(culler.record_phase_one(commands, view, boxes.scene, camera), Error::ok);
    depth_.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, drawable);
    draw(draw_depth_, Use::clear, {Phase::one});
    depth_.transition(commands, drawable, readable);
    EXPECT_EQ(culler.record_phase_two(commands, view, depth), Error::ok);
    depth_.transition(commands, readable, drawable);
    draw(draw_depth_, Use::add_to, {Phase::two});
    depth_.transition(commands, drawable, readable);

    draw(mark_seen_, Use::read, {Phase::one, Phase::two});
    const std::array sets{&depth_set_};
    gpu::Pass(copy_depth_, sets)
        .dispatch(commands, state_.extent, CopyConstants{drawn.depth.address(), state_.samples});
    gpu::copy(commands, view.result().buffer, view.result().offset, drawn.result.handle(), 0, sizeof(FrameResult));
    return drawn;
}

}  // namespace cullis::cull
