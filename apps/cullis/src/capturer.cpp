#include "capturer.hpp"

#include "stopwatch.hpp"

namespace cullis::app {

Capturer::Capturer(const CaptureOptions& options, Playback& playback, const Takes& takes)
    : options_(options), playback_(playback), takes_(takes) {
    render::RendererOptions wanted = options.play.renderer;
    wanted.size = takes.at(0).size;
    if (!options.colour_path.empty()) for_colour_ = &renderers_.emplace_back(playback.gpu_scene(), for_colour(wanted));
    if (options.depth_path.empty() && options.ids_path.empty()) return;

    if (!options.per_sample) wanted.samples = 1;
    const bool one_serves =
        for_colour_ && for_colour_->samples() == wanted.samples && wanted.switches.blended != render::Blended::solid;
    for_samples_ = one_serves ? for_colour_ : &renderers_.emplace_back(playback.gpu_scene(), wanted);
}

void Capturer::capture_next(CapturedFrame& frame) {
    const Take take = takes_.at(next_++);
    frame.times = {};
    timed(frame.times.draw_ms, [&] {
        if (!is_next_started_) start(take);
        for (render::Renderer& renderer : renderers_) renderer.start_reading(wanted_of(renderer));
        for (render::Renderer& renderer : renderers_) frame.times.gpu_ms += finish(renderer);
    });
    frame.number = take.number;
    frame.name = take.name;
    frame.size = take.size;
    frame.camera = playback_.camera();
    Images images;
    timed(frame.times.read_back_ms, [&] { images = read_images(); });

    // Drawing leaves what was read as it is, but resizing does not.
    is_next_started_ = next_ < takes_.count && takes_.at(next_).size == take.size;
    if (is_next_started_) timed(frame.times.draw_ms, [&] { start(takes_.at(next_)); });

    timed(frame.times.read_back_ms, [&] {
        frame.colour.assign_range(images.colour);
        frame.depth.assign_range(images.depth);
        frame.ids.assign_range(images.ids);
    });
}

render::Images Capturer::wanted_of(const render::Renderer& renderer) const {
    const bool has_samples = &renderer == for_samples_;
    return {.colour = &renderer == for_colour_,
            .depth = has_samples && !options_.depth_path.empty(),
            .ids = has_samples && !options_.ids_path.empty()};
}

Outputs Capturer::outputs_of(const render::Renderer& renderer) const {
    const render::Images wanted = wanted_of(renderer);
    return {.colour = wanted.colour, .ids = wanted.ids};
}

void Capturer::start(const Take& take) {
    playback_.seek(take.frame, take.camera);
    for (render::Renderer& renderer : renderers_) {
        if (renderer.size() != take.size) renderer.resize(take.size);
        submit(renderer);
    }
}

void Capturer::submit(render::Renderer& renderer) {
    const bool shows_history = options_.play.frame.show != render::Show::lit || options_.play.shot.freeze;
    if (shows_history) playback_.settle(renderer);
    playback_.render(renderer, outputs_of(renderer));
}

double Capturer::finish(render::Renderer& renderer) {
    while (true) {
        const render::FrameStats last = renderer.take_last_stats();
        if (last.instances_overflowed == 0) return last.gpu_ms;
        // This makes room or throws. Its own picture will not do, since it has the failed frame for history.
        playback_.render_whole(renderer, outputs_of(renderer));
        submit(renderer);
    }
}

Capturer::Images Capturer::read_images() {
    Images images;
    for (render::Renderer& renderer : renderers_) {
        const render::Images wanted = wanted_of(renderer);
        if (wanted.colour) images.colour = renderer.read_colour();
        if (wanted.depth) images.depth = renderer.read_depth();
        if (wanted.ids) images.ids = renderer.read_ids();
    }
    return images;
}

}  // namespace cullis::app
