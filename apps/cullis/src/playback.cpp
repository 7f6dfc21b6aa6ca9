#include "playback.hpp"

#include <algorithm>
#include <future>

#include "scene_source.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

/// After a jump, history holds all that the first frame could not rule out, until later frames do.
constexpr uint32_t frames_to_settle = 3;

}  // namespace

Playback::Playback(const PlayOptions& options, Habit habit) : frame_options_(options.frame) {
    render::validate_image(options.renderer.size, options.renderer.samples);
    // A driver can take longer to start than a large file takes to read.
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Gpu>(options.device); });

    const Stopwatch reading;
    scene_ = load_scene(options.scene, options.file_scene, options.crowd);
    shot_ = std::make_unique<Shot>(scene_, options.shot, options.renderer.size.aspect(), habit);
    const std::vector<bool> hidden = hidden_instances(scene_, options);
    frame_ = shot_->frames().first;
    load_ms_ = reading.elapsed_ms();

    gpu_ = starting.get();
    gpu_scene_ = std::make_unique<render::GpuScene>(device());
    const Stopwatch uploading;
    placed_ = std::make_unique<render::PlacedScene>(*gpu_scene_, scene_, shot_->pose());
    for (uint32_t index = 0; index < hidden.size(); ++index) {
        if (hidden[index]) gpu_scene_->set_hidden(placed_->instance(index), true);
    }
    gpu_scene_->upload();
    load_ms_ += uploading.elapsed_ms();

    // These come last, so that a failure above is the only line.
    say_warnings(scene_);
    say_if_on_cpu(device().physical(), options.device);
}

void Playback::seek(uint32_t frame, const std::optional<scene::Camera>& camera) {
    placed_->follow(shot_->pose(), shot_->seek(frame));
    frame_ = frame;
    given_camera_ = camera;
}

void Playback::settle(render::Renderer& renderer) {
    const uint32_t frame = frame_;
    renderer.forget_history();
    for (uint32_t before = frames_to_settle; before > 0; --before) {
        seek(std::max(frame, before) - before, given_camera_);
        render_whole(renderer, {.colour = false});
    }
    seek(frame, given_camera_);
}

void Playback::render(render::Renderer& renderer, Outputs outputs) const {
    renderer.render(camera(), frame_options(outputs));
}

render::FrameStats Playback::render_whole(render::Renderer& renderer, Outputs outputs) const {
    return renderer.render_whole(camera(), frame_options(outputs));
}

render::FrameOptions Playback::frame_options(Outputs outputs) const {
    render::FrameOptions options = frame_options_;
    options.colour = outputs.colour;
    options.ids = outputs.ids;
    options.up = shot_->up();
    options.frozen_camera = shot_->frozen_camera();
    return options;
}

}  // namespace cullis::app
