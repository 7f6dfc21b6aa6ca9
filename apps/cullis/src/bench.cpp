#include <algorithm>

#include "allocation_count.hpp"
#include "baseline.hpp"
#include "bench_report.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "output_file.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

using render::FrameStats;

/// Alternates the first two frames until there is history, the uploads have their memory and a GPU has raised its
/// clocks.
void warm_up(Playback& playback, render::Renderer& renderer) {
    constexpr uint32_t least_frames = 8;
    constexpr double least_ms = 250;
    const Stopwatch stopwatch;
    for (uint32_t frame = 0; frame < least_frames || frame % 2 == 1 || stopwatch.elapsed_ms() < least_ms; ++frame) {
        playback.seek(playback.shot().frames().first + 1 - frame % 2);
        playback.render_whole(renderer, {});
    }
}

/// Leaves the renderer with the history that the playback's present frame is to have.
void set_history(const Playback& playback, render::Renderer& renderer, History history) {
    if (history == History::none) renderer.forget_history();
    if (history != History::turned) return;
    scene::Camera turned = playback.shot().camera();
    turned.world_from_view[0] *= -1;
    turned.world_from_view[2] *= -1;
    renderer.render_whole(turned, {.colour = false});
}

Measurement measure(Playback& playback, render::Renderer& renderer, History history) {
    const FrameRange frames = playback.shot().frames();
    Measurement measurement;
    std::vector<double> posing_ms;
    const auto collect = [&] {
        while (std::optional<FrameStats> stats = renderer.take_stats()) {
            stats->cpu_ms += posing_ms[measurement.frames.size()];
            measurement.frames.push_back(*stats);
        }
    };

    Progress progress("timing frames");
    for (uint32_t frame = frames.first; frame < frames.end; ++frame) {
        const uint64_t allocations = allocation_count();
        const Stopwatch posing;
        playback.seek(frame);
        const double posed_ms = posing.elapsed_ms();
        set_history(playback, renderer, history);
        playback.render(renderer);
        measurement.heap_allocations = std::max(measurement.heap_allocations, allocation_count() - allocations);

        posing_ms.push_back(posed_ms);
        if (history == History::turned) renderer.finish();  // or the next untimed frame would take these stats
        collect();
        progress.update(measurement.frames.size(), frames.count());
    }
    renderer.finish();
    collect();
    measurement.gpu_memory_bytes = playback.device().allocated_bytes();
    return measurement;
}

}  // namespace

ExitStatus run(const BenchOptions& options) {
    if (!options.json_path.empty()) check_output_path(options.json_path, options.play.scene);
    std::optional<Baseline> baseline;
    if (!options.baseline_path.empty()) baseline.emplace(options.baseline_path);
    Playback playback(options.play, Habit::tour);
    bool is_timing = false;  // an untimed frame that overflows is drawn again
    render::RendererOptions warning = options.play.renderer;
    warning.on_warning = [&](std::string_view text) {
        if (is_timing) say(std::format("warning: {}", text));
    };
    render::Renderer renderer(playback.gpu_scene(), warning);
    warm_up(playback, renderer);
    is_timing = true;

    Measurement measurement = measure(playback, renderer, options.history);
    is_timing = false;
    measurement.ownership = measure_ownership(playback, renderer);

    const Json report = make_report(options, playback, renderer.raster(), measurement);
    print_report(report);
    if (!options.json_path.empty()) write_file(options.json_path, to_text(report, 2) + "\n");
    if (!baseline) return ExitStatus::done;
    baseline->print_change(report);
    const std::optional<double>& allowed = options.max_slowdown_percent;
    return !allowed || baseline->check_slowdown(report, *allowed) ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace cullis::app
