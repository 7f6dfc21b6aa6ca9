#include <algorithm>

#include "capture_names.hpp"
#include "capturer.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "framing.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

CameraFile read_cameras(const CaptureOptions& options) {
    const render::RendererOptions& renderer = options.play.renderer;
    return CameraFile::read(options.cameras_path,
                            {.size = options.has_size ? std::optional(renderer.size) : std::nullopt,
                             .samples = renderer.samples,
                             .near = options.play.shot.near});
}

void print_timings(size_t count, double elapsed_ms, const StageTimes& times) {
    const auto frames = static_cast<double>(count);
    const auto row = [](std::string_view name, double value) { print_line("{:24}{:>14.3f}", name, value); };
    row("frames_per_second", 1000 * frames / elapsed_ms);
    row("gpu_ms", times.gpu_ms / frames);
    row("draw_ms", times.draw_ms / frames);
    row("read_back_ms", times.read_back_ms / frames);
    row("encode_ms", times.encode_ms / frames);
    row("write_ms", times.write_ms / frames);
    row("rename_ms", times.rename_ms / frames);
}

Takes takes_of(std::span<const ListedCamera> cameras) {
    const auto pixels = [](const ListedCamera& listed) { return listed.size.pixels(); };
    const auto at = [cameras](size_t index) {
        const ListedCamera& listed = cameras[index];
        return Take{
            .number = index, .name = listed.name, .frame = listed.frame, .size = listed.size, .camera = listed.camera};
    };
    return {cameras.size(), pixels(*std::ranges::max_element(cameras, {}, pixels)), at};
}

Takes takes_of(FrameRange frames, render::Size size) {
    const auto at = [frames, size](size_t index) {
        const auto frame = static_cast<uint32_t>(frames.first + index);
        return Take{.number = frame, .name = {}, .frame = frame, .size = size, .camera = {}};
    };
    return {frames.count(), size.pixels(), at};
}

void save(const CameraFile& cameras, const std::string& path) {
    OutputFile file(path);
    cameras.write(file);
    file.commit();
}

}  // namespace

ExitStatus run(const CaptureOptions& options) {
    const bool is_listed = !options.cameras_path.empty();
    CameraFile used = is_listed ? read_cameras(options) : CameraFile{};
    check_outputs(options, used.cameras);
    const std::string saved_path = saved_cameras_path(options);

    Playback playback(options.play, Habit::still);
    if (is_listed) used.fit_to_scene(sized_bounds(playback.shot().pose()));
    const Takes takes =
        is_listed ? takes_of(used.cameras) : takes_of(playback.shot().frames(), options.play.renderer.size);
    Capturer capturer(options, playback, takes);

    const Stopwatch stopwatch;
    const StageTimes times = capture_frames(options, takes.count, takes.most_pixels, [&](CapturedFrame& frame) {
        capturer.capture_next(frame);
        if (!is_listed && !saved_path.empty()) used.add(frame.camera, frame.size, static_cast<uint32_t>(frame.number));
    });
    if (options.timings) print_timings(takes.count, stopwatch.elapsed_ms(), times);
    // This comes last, so that it marks a finished run.
    if (!saved_path.empty()) save(used, saved_path);
    return ExitStatus::done;
}

}  // namespace cullis::app
