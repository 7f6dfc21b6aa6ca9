#include <algorithm>
#include <list>
#include <print>

#include "capture_names.hpp"
#include "capture_pipeline.hpp"
#include "commands.hpp"
#include "playback.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

/// Draws frames with as few Renderers as the outputs need.
class Capture {
public:
    Capture(const CaptureOptions& options, Playback& playback, render::Size first_size)
        : options_(options), playback_(playback) {
        render::RendererOptions wanted = options.play.renderer;
        wanted.size = first_size;
        // Colour is seen through glass even where depth and ids stop at it.
        const render::Blended in_depth = wanted.switches.blended;
        if (in_depth == render::Blended::solid) wanted.switches.blended = render::Blended::layered;
        if (!options.colour_path.empty()) for_colour_ = &renderers_.emplace_back(playback.gpu_scene(), wanted);
        if (options.depth_path.empty() && options.ids_path.empty()) return;

        if (!options.per_sample) wanted.samples = 1;
        wanted.switches.blended = in_depth;
        const bool one_serves =
            for_colour_ && for_colour_->samples() == wanted.samples && in_depth != render::Blended::solid;
        for_samples_ = one_serves ? for_colour_ : &renderers_.emplace_back(playback.gpu_scene(), wanted);
    }

    /// Fills in the images of the playback's present frame.
    void take(render::Size size, CapturedFrame& frame) {
        frame.size = size;
        frame.lens = playback_.camera().lens;
        const Stopwatch drawing;
        for (render::Renderer& renderer : renderers_) draw(renderer, size);
        frame.times.draw_ms = drawing.elapsed_ms();

        const Stopwatch reading;
        if (for_colour_) frame.colour.assign_range(for_colour_->read_colour());
        if (!options_.depth_path.empty()) frame.depth.assign_range(for_samples_->read_depth());
        if (!options_.ids_path.empty()) frame.ids.assign_range(for_samples_->read_ids());
        frame.times.read_back_ms = reading.elapsed_ms();
    }

private:
    void draw(render::Renderer& renderer, render::Size size) {
        if (renderer.size() != size) renderer.resize(size);
        const bool shows_history = options_.play.frame.show != render::Show::lit || options_.play.shot.freeze;
        if (shows_history) playback_.settle(renderer);
        const bool ids = &renderer == for_samples_ && !options_.ids_path.empty();
        playback_.render_whole(renderer, {.colour = &renderer == for_colour_, .ids = ids});
    }

    const CaptureOptions& options_;
    Playback& playback_;
    std::list<render::Renderer> renderers_;
    render::Renderer* for_colour_ = nullptr;
    render::Renderer* for_samples_ = nullptr;
};

CameraFile read_cameras(const CaptureOptions& options) {
    const render::RendererOptions& renderer = options.play.renderer;
    return CameraFile::read(options.cameras_path,
                            {.size = options.has_size ? std::optional(renderer.size) : std::nullopt,
                             .samples = renderer.samples,
                             .near = options.play.shot.near});
}

void print_timings(size_t count, double elapsed_ms, const StageTimes& times) {
    const auto frames = static_cast<double>(count);
    const auto row = [](std::string_view name, double value) { std::println("{:24}{:>14.3f}", name, value); };
    row("frames_per_second", 1000 * frames / elapsed_ms);
    row("draw_ms", times.draw_ms / frames);
    row("read_back_ms", times.read_back_ms / frames);
    row("encode_ms", times.encode_ms / frames);
    row("write_ms", times.write_ms / frames);
    row("rename_ms", times.rename_ms / frames);
}

void capture_all(const CaptureOptions& options, size_t count, size_t most_pixels,
                 const std::function<void(size_t, CapturedFrame&)>& draw) {
    const Stopwatch stopwatch;
    const StageTimes times = capture_frames(options, count, most_pixels, draw);
    if (options.timings) print_timings(count, stopwatch.elapsed_ms(), times);
}

void capture_listed(const CaptureOptions& options, Playback& playback, std::span<const ListedCamera> cameras) {
    Capture capture(options, playback, cameras.front().size);
    const auto pixels = [](const ListedCamera& listed) { return listed.size.pixels(); };
    const size_t most_pixels = pixels(*std::ranges::max_element(cameras, {}, pixels));
    capture_all(options, cameras.size(), most_pixels, [&](size_t index, CapturedFrame& frame) {
        const ListedCamera& listed = cameras[index];
        frame.number = index;
        frame.name = listed.name;
        playback.seek(listed.frame, listed.camera);
        capture.take(listed.size, frame);
    });
}

/// Adds each frame's camera to `used`, if those are to be saved.
void capture_shot(const CaptureOptions& options, Playback& playback, CameraFile& used) {
    const render::Size size = options.play.renderer.size;
    const FrameRange frames = playback.shot().frames();
    Capture capture(options, playback, size);
    capture_all(options, frames.count(), size.pixels(), [&](size_t index, CapturedFrame& frame) {
        const auto number = static_cast<uint32_t>(frames.first + index);
        frame.number = number;
        playback.seek(number);
        capture.take(size, frame);
        if (!options.saved_cameras_path.empty()) used.add(playback.camera(), size, number);
    });
}

}  // namespace

ExitStatus run(const CaptureOptions& options) {
    const bool is_listed = !options.cameras_path.empty();
    CameraFile used = is_listed ? read_cameras(options) : CameraFile{};
    check_outputs(options, used.cameras);

    Playback playback(options.play, Habit::still);
    if (is_listed) {
        used.fit_to_scene(sized_bounds(playback.shot().pose()));
        capture_listed(options, playback, used.cameras);
    } else {
        capture_shot(options, playback, used);
    }

    // This comes last, so that it marks a finished run.
    if (const std::string path = saved_cameras_path(options); !path.empty()) {
        OutputFile file(path);
        used.write(file);
        file.commit();
    }
    return ExitStatus::done;
}

}  // namespace cullis::app
