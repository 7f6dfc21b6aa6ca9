#include "bench_report.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "console.hpp"

namespace cullis::app {
namespace {

using render::FrameStats;

/// Each figure is one frame's own value: the least that has that share of the frames at or below it.
Json spread(const std::vector<FrameStats>& frames, const auto& value_of) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<decltype(value_of), const FrameStats&>>> values;
    values.reserve(frames.size());
    for (const FrameStats& frame : frames) values.push_back(std::invoke(value_of, frame));
    std::ranges::sort(values);
    const auto percentile = [&](size_t percent) { return values[(values.size() * percent + 99) / 100 - 1]; };
    return {{"median", percentile(50)}, {"p95", percentile(95)}, {"max", values.back()}};
}

/// The options that were given and that say what is seen.
Json describe_view(const PlayOptions& options) {
    Json view = Json::object();
    const auto add = [&](const char* name, const auto& value) {
        if (value) view[name] = *value;
    };
    const auto as_array = [](const glm::dvec3& vector) { return std::array{vector.x, vector.y, vector.z}; };
    const ShotOptions& shot = options.shot;
    add("file_scene", options.file_scene);
    add("animation", shot.animation);
    add("camera", shot.camera);
    add("eye", shot.eye.transform(as_array));
    add("target", shot.target.transform(as_array));
    add("up", shot.up.transform(as_array));
    add("fov", shot.fov_deg);
    add("near", shot.near);
    add("ortho", shot.ortho_height);
    if (const std::optional<render::Section>& cut = options.frame.section) {
        view["section"] = {cut->normal.x, cut->normal.y, cut->normal.z, cut->offset};
    }
    if (!options.hide.empty()) view["hide"] = options.hide;
    if (!options.only.empty()) view["only"] = options.only;
    return view;
}

std::string cell(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    return value.is_number_float() ? std::format("{:.3f}", value.get<double>()) : grouped(value.get<uint64_t>());
}

void print_spread(std::string_view name, const Json& figures) {
    print_row(name, cell(figures["median"]), cell(figures["p95"]), cell(figures["max"]));
}

}  // namespace

Json make_report(const BenchOptions& bench, const Playback& playback, render::Raster raster,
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
          {"raster", raster_names[std::to_underlying(raster)]},
          {"blended", blended_names[std::to_underlying(options.renderer.switches.blended)]},
          {"shadows", off_on_names[options.renderer.switches.shadows]},
          {"froxel_lights", off_on_names[options.renderer.switches.froxel_lights]},
          {"crowd", off_on_names[options.crowd]},
          {"crowd_form", crowd_form_names[std::to_underlying(options.renderer.switches.crowd_form)]}}},
        {"view", describe_view(options)},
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

void print_report(const Json& report) {
    print_line("{} on {}", cell(report["scene"]), cell(report["device"]));
    print_line("size {}x{}, samples {}, culling {}, raster {}, frames {}\n", report["size"][0].dump(),
               report["size"][1].dump(), cell(report["samples"]), cell(report["switches"]["culling"]),
               cell(report["switches"]["raster"]), cell(report["frames"]));
    print_row("", "median", "p95", "max");
    print_spread("gpu_ms", report["gpu_ms"]);
    for (const auto& [name, figures] : report["passes"].items()) print_spread("  " + name, figures);
    for (const char* name :
         {"cpu_ms", "instances_drawn", "meshlets_drawn", "triangles_drawn", "instances_overflowed"}) {
        print_spread(name, report[name]);
    }
    print_line();
    for (const char* name : {"load_ms", "gpu_memory_mb", "draw_calls", "heap_allocations"}) {
        print_line("{:24}{:>14}", name, cell(report[name]));
    }
    print_line("\nshare of those drawn that own a sample");
    for (const auto& [name, share] : report["owning_a_sample"].items()) {
        print_line("  {:22}{:>14}", name, cell(share));
    }
}

void print_row(std::string_view name, std::string_view left, std::string_view middle, std::string_view right) {
    print_line("{:24}{:>14}{:>14}{:>14}", name, left, middle, right);
}

}  // namespace cullis::app
