#include "playback.hpp"

#include <format>
#include <future>

#include "console.hpp"
#include "scene_source.hpp"
#include "stopwatch.hpp"

namespace cullis::app {

Playback::Playback(const PlayOptions& options, Habit habit) : exposure_stops_(options.exposure_stops) {
    render::validate_image(options.renderer.size, options.renderer.samples);
    // A driver can take longer to start than a large file takes to read.
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Gpu>(options.device); });

    const Stopwatch reading;
    scene_ = load_scene(options.scene, options.file_scene);
    shot_ = std::make_unique<Shot>(scene_, options.shot, options.renderer.size.aspect(), habit);
    load_ms_ = reading.elapsed_ms();

    gpu_ = starting.get();
    gpu_scene_ = std::make_unique<render::GpuScene>(device());
    const Stopwatch uploading;
    placed_ = std::make_unique<render::PlacedScene>(*gpu_scene_, scene_, shot_->pose());
    gpu_scene_->upload();
    load_ms_ += uploading.elapsed_ms();

    // These come last, so that a failure above is the only line.
    say_warnings(scene_);
    if (const gpu::PhysicalDevice& physical = device().physical();
        physical.kind == gpu::PhysicalDevice::Kind::cpu && options.device.device.empty()) {
        say(std::format("no usable GPU, so drawing on the CPU, slowly, with lavapipe: {}", physical.name));
    }
}

void Playback::seek(uint32_t frame) {
    placed_->follow(shot_->pose(), shot_->seek(frame));
}

void Playback::render(render::Renderer& renderer) const {
    renderer.render(shot_->camera(), {.up = shot_->up(), .exposure_stops = exposure_stops_});
}

render::FrameStats Playback::render_whole(render::Renderer& renderer, render::FrameOptions options) const {
    options.up = shot_->up();
    options.exposure_stops = exposure_stops_;
    return renderer.render_whole(shot_->camera(), options);
}

}  // namespace cullis::app
