#include <algorithm>
#include <cmath>
#include <functional>
#include <print>
#include <utility>

#include "allocation_count.hpp"
#include "baseline.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "json.hpp"
#include "output_file.hpp"
#include "ownership.hpp"
#include "playback.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

using render::FrameStats;

struct Measurement {
    std::vector<FrameStats> frames;
    /// The most in any one frame.
    uint64_t heap_allocations = 0;
    uint64_t gpu_memory_bytes = 0;
    Ownership ownership;
};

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

/// Each figure is one frame's own value: the least that has that share of the frames at or below it.
Json spread(const std::vector<FrameStats>& frames, const auto& value_of) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<decltype(value_of), const FrameStats&>>> values;
    values.reserve(frames.size());
    for (const FrameStats& frame : frames) values.push_back(std::invoke(value_of, frame));
    std::ranges::sort(values);
    const auto percentile = [&](size_t percent) { return values[(values.size() * percent + 99) / 100 - 1]; };
    return {{"median", percentile(50)}, {"p95", percentile(95)}, {"max", values.back()}};
}

Json make_report(const BenchOptions& bench, const Playback& playback, const render::Renderer& renderer,
                 const Measurement& measurement) {
    const PlayOptions& options = bench.play;
    const Ownership& owning = measurement.ownership;
    const std::vector<FrameStats>& frames = measurement.frames;
    Json passes;
    for (size_t pass = 0; pass < render::pass_names.size(); ++pass) {
        passes[render::pass_names[pass]] = spread(frames, [&](const FrameStats& frame) { return frame.pass_ms[pass]; });
    }
    return {
        {"version", report_version},
        {"scene", options.scene},
        {"device", playback.device().physical().name},
        {"driver", playback.device().physical().driver},
        {"size", {options.renderer.size.width, options.renderer.size.height}},
        {"samples", options.renderer.samples},
        {"switches",
         {{"culling", culling_names[std::to_underlying(options.renderer.switches.culling)]},
          {"raster", raster_names[std::to_underlying(renderer.raster())]},
          {"blended", blended_names[std::to_underlying(options.renderer.switches.blended)]},
          {"shadows", off_on_names[options.renderer.switches.shadows]},
          {"froxel_lights", off_on_names[options.renderer.switches.froxel_lights]},
          {"crowd", off_on_names[options.crowd]},
          {"crowd_form", crowd_form_names[std::to_underlying(options.renderer.switches.crowd_form)]}}},
        {"history", history_names[std::to_underlying(bench.history)]},
        {"first_frame", playback.shot().frames().first},
        {"frames", frames.size()},
        {"load_ms", playback.load_ms()},
        {"gpu_memory_mb", static_cast<double>(measurement.gpu_memory_bytes) / 1e6},
        {"draw_calls", frames.back().draw_calls},
        {"heap_allocations", measurement.heap_allocations},
        {"gpu_ms", spread(frames, &FrameStats::gpu_ms)},
        {"cpu_ms", spread(frames, &FrameStats::cpu_ms)},
        {"instances_drawn", spread(frames, &FrameStats::instances_drawn)},
        {"meshlets_drawn", spread(frames, &FrameStats::meshlets_drawn)},
        {"triangles_drawn", spread(frames, &FrameStats::triangles_drawn)},
        {"instances_overflowed", spread(frames, &FrameStats::instances_overflowed)},
        {"owning_a_sample",
         {{"instances", owning.instances}, {"meshlets", owning.meshlets}, {"triangles", owning.triangles}}},
        {"passes", passes},
    };
}

std::string cell(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    return value.is_number_float() ? std::format("{:.3f}", value.get<double>()) : grouped(value.get<uint64_t>());
}

void print_row(std::string_view name, const Json& figures) {
    std::println("{:24}{:>14}{:>14}{:>14}", name, cell(figures["median"]), cell(figures["p95"]), cell(figures["max"]));
}

void print(const Json& report) {
    std::println("{} on {}", cell(report["scene"]), cell(report["device"]));
    std::println("size {}x{}, samples {}, culling {}, raster {}, frames {}\n", report["size"][0].dump(),
                 report["size"][1].dump(), cell(report["samples"]), cell(report["switches"]["culling"]),
                 cell(report["switches"]["raster"]), cell(report["frames"]));
    print_row("", {{"median", "median"}, {"p95", "p95"}, {"max", "max"}});
    print_row("gpu_ms", report["gpu_ms"]);
    for (const auto& [name, figures] : report["passes"].items()) print_row("  " + name, figures);
    for (const char* name :
         {"cpu_ms", "instances_drawn", "meshlets_drawn", "triangles_drawn", "instances_overflowed"}) {
        print_row(name, report[name]);
    }
    std::println();
    for (const char* name : {"load_ms", "gpu_memory_mb", "draw_calls", "heap_allocations"}) {
        std::println("{:24}{:>14}", name, cell(report[name]));
    }
    std::println("\nshare of those drawn that own a sample");
    for (const auto& [name, share] : report["owning_a_sample"].items()) {
        std::println("  {:22}{:>14}", name, cell(share));
    }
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

    const Json report = make_report(options, playback, renderer, measurement);
    print(report);
    if (!options.json_path.empty()) {
        OutputFile file(options.json_path);
        file.write(to_text(report, 2) + "\n");
        file.commit();
    }
    if (!baseline) return ExitStatus::done;
    baseline->print_change(report);
    const std::optional<double>& allowed = options.max_slowdown_percent;
    return !allowed || baseline->check_slowdown(report, *allowed) ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace cullis::app
