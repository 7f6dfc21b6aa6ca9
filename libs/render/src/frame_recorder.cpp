#include "frame_recorder.hpp"

#include <algorithm>

#include "sky.hpp"
#include "viewpoint.hpp"

namespace cullis::render {
namespace {

/// A multiple of every device's alignment for uniform buffers.
constexpr uint32_t uniforms_stride = (sizeof(Frame) + 255) / 256 * 256;
/// A frame may have one for culling, and another for what is drawn after it.
constexpr uint32_t uniforms_in_flight = 2 * gpu::frames_in_flight;

void describe_pyramid(const cull::PyramidLevel& level, Frame& frame) {
    frame.inspection.pyramid_texels = level.texels.address;
    frame.inspection.pyramid_width = level.extent.width;
    frame.inspection.pyramid_texel_pixels = level.pixels;
}

}  // namespace

FrameRecorder::FrameRecorder(SceneData& scene, const RendererOptions& options, Raster raster)
    : scene_(scene),
      options_(options),
      raster_(raster),
      uniforms_(scene.device, VkDeviceSize{uniforms_in_flight} * uniforms_stride, gpu::Placement::shared,
                "the frame's uniforms"),
      descriptors_(scene.device, {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC}}),
      rasteriser_(make_rasteriser()),
      compositor_(scene),
      froxels_(scene, options.switches.froxel_lights),
      shadows_(options.switches.shadows ? std::make_unique<ShadowStructures>(scene, options.switches.crowd_form)
                                        : nullptr),
      shadow_mask_(scene, options.switches.shadow_ceilings),
      inspector_(scene) {
    descriptors_.write(0, {uniforms_.handle(), 0, sizeof(Frame)});
}

void FrameRecorder::resize(Size size) {
    rasteriser_->resize(size);
    options_.size = size;
}

FrameStats& FrameRecorder::record(const scene::Camera& camera, const FrameOptions& options, VkDeviceAddress colour,
                                  StatsRecorder& stats) {
    Frame frame{.colour = colour};
    cull::Camera culling_camera = describe_viewpoint(camera, options, options_.size, frame);
    if (Frame unused{}; options.frozen_camera) {
        culling_camera = describe_viewpoint(*options.frozen_camera, options, options_.size, unused);
    }
    describe_sky(options, scene_.lights, frame);
    culling_camera.samples = options_.samples;
    frame.inspection.culled_clip_from_relative = culling_camera.clip_from_world;
    prepare(options, frame);

    VkCommandBuffer commands = scene_.device.begin();
    try {
        return record_passes(commands, culling_camera, options, frame, stats);
    } catch (...) {
        // The scene counts its changes as uploaded, so the commands so far must not be dropped.
        scene_.device.wait(scene_.device.submit());
        rasteriser_->culling.forget_history();
        throw;
    }
}

/// A frame's passes, in order. The culler puts barriers around its own.
FrameStats& FrameRecorder::record_passes(VkCommandBuffer commands, const cull::Camera& camera,
                                         const FrameOptions& options, Frame& frame, StatsRecorder& stats) {
    const Culling& culling = rasteriser_->culling;
    stats.begin_frame(commands);
    const uint64_t uploaded_bytes = scene_.record_upload(commands);
    scene_.describe(frame);
    if (shading_of(options).shadowed.value) {
        shadows_->upload(commands, frame);
        shadow_mask_.prepare(options_.size, options_.samples, frame.shadowing);
    }
    write_uniforms(options.frozen_camera ? seen_from(*options.frozen_camera, options, frame) : frame);
    if (uploaded_bytes > 0) gpu::barrier(commands);
    stats.end_pass(commands, Pass::upload);

    if (scene_.deformer.record(commands)) stats.end_pass(commands, Pass::deform);

    rasteriser_->record_clear(commands);
    stats.end_pass(commands, Pass::clear);

    check(culling.culler().record_phase_one(commands, culling.view(), scene_.for_culler(), camera));
    stats.end_pass(commands, Pass::cull_phase_one);

    rasteriser_->record_raster(commands, cull::Phase::one);
    stats.end_pass(commands, Pass::raster_phase_one);

    rasteriser_->record_cull_phase_two(commands, stats.end_of(Pass::depth_pyramid));
    stats.end_pass(commands, Pass::cull_phase_two);

    if (options.show == Show::pyramid) describe_pyramid(culling.view().pyramid_level(options.pyramid_level), frame);
    if (options.show == Show::pyramid || options.frozen_camera) write_uniforms(frame);
    if (options.frozen_camera) draw_phase_one_again(commands);
    rasteriser_->record_raster(commands, cull::Phase::two);
    stats.end_pass(commands, Pass::raster_phase_two);

    record_colour(commands, options, frame, stats);

    FrameStats& recorded = stats.end_frame(commands, culling.view().result());
    recorded.uploaded_bytes = uploaded_bytes;
    recorded.draw_calls = rasteriser_->draw_calls();
    return recorded;
}

/// The passes after depth is complete.
void FrameRecorder::record_colour(VkCommandBuffer commands, const FrameOptions& options, const Frame& frame,
                                  StatsRecorder& stats) {
    const Shading shading = shading_of(options);
    if (shading.has_lights.value) {
        froxels_.record(commands, rasteriser_->passes, frame.lighting);
        stats.end_pass(commands, Pass::froxels);
    }
    if (shading.shadowed.value && shadows_->record(commands, rasteriser_->passes)) {
        stats.end_pass(commands, Pass::shadow_structures);
    }

    rasteriser_->record_ids(commands, options.ids || exports_surfaces(options));
    if (exports_surfaces(options)) {
        gpu::barrier(commands);
        rasteriser_->record_export(commands, {frame.surfaces, export_surface});
    }
    if (shading.shadowed.value) {
        shadow_mask_.record(commands, *rasteriser_);
        stats.end_pass(commands, Pass::shadow_mask);
    }
    if (shading.veiled.value) {
        compositor_.record(commands, *rasteriser_, shading);
        stats.end_pass(commands, Pass::blend);
    }

    rasteriser_->record_shade(commands, options.colour, shading);
    stats.end_pass(commands, Pass::shade);
    if (inspector_.record(commands, *rasteriser_)) stats.end_pass(commands, Pass::inspect);
}

std::unique_ptr<Rasteriser> FrameRecorder::make_rasteriser() const {
    const auto make = raster_ == Raster::compute ? make_compute_rasteriser : make_hardware_rasteriser;
    return make(scene_, Passes(scene_.device, {&descriptors_, &scene_.materials.descriptors()}, options_.samples),
                options_);
}

Shading FrameRecorder::shading_of(const FrameOptions& options) const {
    const bool has_layers = options_.switches.blended == Blended::layered && scene_.placed_by_bin[blended_bin] > 0;
    return {
        .textured = {textured_id, scene_.is_textured()},
        .veiled = {veiled_id, options.colour && has_layers},
        .has_lights = {has_lights_id, options.colour && scene_.lights.size() > 0},
        .shadowed = {shadowed_id, options.colour && shadows_},
    };
}

bool FrameRecorder::exports_surfaces(const FrameOptions& options) const {
    return options.colour && (needs_surfaces(options.show) || (shadows_ && !rasteriser_->has_visibility_buffer()));
}

void FrameRecorder::prepare(const FrameOptions& options, Frame& frame) {
    if (!rasteriser_->culling.suits_scene()) {
        std::unique_ptr<Rasteriser> with_more_bins = make_rasteriser();
        with_more_bins->resize(options_.size);
        scene_.device.wait_idle();
        rasteriser_ = std::move(with_more_bins);
    }
    rasteriser_->is_sectioned = options.section.has_value();
    rasteriser_->culling.prepare(options_.size);
    rasteriser_->culling.describe(frame);
    rasteriser_->prepare(frame);
    const Shading shading = shading_of(options);
    if (shading.veiled.value) compositor_.prepare(options_.size, options_.samples, frame.blending);
    if (shading.has_lights.value) froxels_.prepare(options_.size, frame.lighting);
    if (exports_surfaces(options)) {
        frame.surfaces = with_room(scene_.device, surfaces_,
                                   sizeof(uint32_t) * options_.size.pixels() * options_.samples, "surfaces");
    }
    inspector_.prepare(options, options_.size, options_.samples, frame);
}

Frame FrameRecorder::seen_from(const scene::Camera& camera, const FrameOptions& options, Frame frame) const {
    describe_viewpoint(camera, options, options_.size, frame);
    return frame;
}

/// The first time, it was drawn from the frozen camera, for the pyramid.
void FrameRecorder::draw_phase_one_again(VkCommandBuffer commands) const {
    rasteriser_->record_clear(commands);
    gpu::barrier(commands);
    rasteriser_->record_raster(commands, cull::Phase::one);
    gpu::barrier(commands);
}

/// Each frame in flight has its own, which spares a transfer and the barrier after it.
void FrameRecorder::write_uniforms(const Frame& frame) {
    const uint32_t offset =
        (descriptors_.dynamic_offset().value_or(0) + uniforms_stride) % static_cast<uint32_t>(uniforms_.size());
    std::ranges::copy(std::as_bytes(std::span(&frame, 1)), uniforms_.bytes().begin() + offset);
    descriptors_.set_dynamic_offset(offset);
}

}  // namespace cullis::render
