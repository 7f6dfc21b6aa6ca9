#pragma once

#include <memory>

#include "cullis/render/placed_scene.hpp"
#include "cullis/render/renderer.hpp"
#include "shot.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {

/// What a frame makes besides depth.
struct Outputs {
    bool colour = true;
    bool ids = false;
};

/// A scene, loaded onto a device and played frame by frame.
class Playback {
public:
    Playback(const PlayOptions& options, Habit habit);

    gpu::Device& device() const { return gpu_->device; }
    render::GpuScene& gpu_scene() const { return *gpu_scene_; }
    const Shot& shot() const { return *shot_; }
    /// From opening the file to having it on the GPU, without the wait for the device to start.
    double load_ms() const { return load_ms_; }

    /// Poses the scene, and the shot's camera unless another is given.
    void seek(uint32_t frame, const std::optional<scene::Camera>& camera = std::nullopt);
    const scene::Camera& camera() const { return given_camera_ ? *given_camera_ : shot_->camera(); }

    /// Gives the renderer the history of a path played up to the present frame, whatever it drew before, by drawing
    /// the few frames that lead to it.
    void settle(render::Renderer& renderer);
    /// Submits the frame.
    void render(render::Renderer& renderer, Outputs outputs = {}) const;
    /// Draws it with nothing left out, and waits for it.
    render::FrameStats render_whole(render::Renderer& renderer, Outputs outputs) const;

private:
    render::FrameOptions frame_options(Outputs outputs) const;

    scene::Scene scene_;
    std::unique_ptr<Shot> shot_;
    std::unique_ptr<Gpu> gpu_;
    std::unique_ptr<render::GpuScene> gpu_scene_;
    std::unique_ptr<render::PlacedScene> placed_;
    render::FrameOptions frame_options_;
    uint32_t frame_ = 0;
    std::optional<scene::Camera> given_camera_;
    double load_ms_ = 0;
};

}  // namespace cullis::app
