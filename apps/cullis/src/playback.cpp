#include "playback.hpp"

#include <algorithm>
#include <format>
#include <future>

#include "console.hpp"
#include "cullis/render/place_scene.hpp"
#include "scene_source.hpp"
#include "stopwatch.hpp"

namespace cullis::app {

Playback::Playback(const PlayOptions& options, Habit habit) {
    render::validate_image(options.renderer.size, options.renderer.samples);
    // A driver can take longer to start than a large file takes to read.
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Gpu>(options.device); });

    const Stopwatch reading;
    scene_ = load_scene(options.scene);
    shot_ = std::make_unique<Shot>(scene_, options.shot, options.renderer.size.aspect(), habit);
    load_ms_ = reading.elapsed_ms();

    gpu_ = starting.get();
    gpu_scene_ = std::make_unique<render::GpuScene>(device());
    const Stopwatch uploading;
    instances_ = render::place_scene(*gpu_scene_, scene_, shot_->pose());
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
    const std::span<const uint32_t> moved = shot_->seek(frame);
    moved_.resize(moved.size());
    std::ranges::transform(moved, moved_.begin(), [&](uint32_t instance) { return instances_[instance]; });
    gpu_scene_->move_instances(moved_, [&](size_t i) { return shot_->pose().world_from_mesh(moved[i]); });
}

void Playback::render(render::Renderer& renderer) const {
    renderer.render(shot_->camera(), {.up = shot_->up()});
}

render::FrameStats Playback::render_whole(render::Renderer& renderer, render::FrameOptions options) const {
    options.up = shot_->up();
    return renderer.render_whole(shot_->camera(), options);
}

}  // namespace cullis::app
