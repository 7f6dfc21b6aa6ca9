#pragma once

#include <memory>

#include "compositor.hpp"
#include "froxels.hpp"
#include "inspector.hpp"
#include "rasteriser.hpp"
#include "shadow_mask.hpp"
#include "shadow_structures.hpp"
#include "stats_recorder.hpp"

namespace cullis::render {

/// Owns a Renderer's passes, and records them in order.
class FrameRecorder {
public:
    FrameRecorder(SceneData& scene, const RendererOptions& options, Raster raster);

    Rasteriser& rasteriser() const { return *rasteriser_; }
    /// No frame is unfinished.
    void resize(Size size);

    /// Begins a submission and records a frame into it, for the caller to submit. Gives the frame's stats so far.
    FrameStats& record(const scene::Camera& camera, const FrameOptions& options, VkDeviceAddress colour,
                       StatsRecorder& stats);

private:
    std::unique_ptr<Rasteriser> make_rasteriser() const;
    Shading shading_of(const FrameOptions& options) const;
    bool exports_surfaces(const FrameOptions& options) const;
    void prepare(const FrameOptions& options, Frame& frame);
    FrameStats& record_passes(VkCommandBuffer commands, const cull::Camera& camera, const FrameOptions& options,
                              Frame& frame, StatsRecorder& stats);
    void record_colour(VkCommandBuffer commands, const FrameOptions& options, const Frame& frame, StatsRecorder& stats);
    Frame seen_from(const scene::Camera& camera, const FrameOptions& options, Frame frame) const;
    void draw_phase_one_again(VkCommandBuffer commands) const;
    void write_uniforms(const Frame& frame);

    SceneData& scene_;
    RendererOptions options_;
    Raster raster_;
    gpu::Buffer uniforms_;
    gpu::DescriptorSet descriptors_;
    std::unique_ptr<Rasteriser> rasteriser_;
    Compositor compositor_;
    Froxels froxels_;
    std::unique_ptr<ShadowStructures> shadows_;
    ShadowMask shadow_mask_;
    Inspector inspector_;
    gpu::Buffer surfaces_;
};

}  // namespace cullis::render
