#pragma once

#include <vector>

#include "json.hpp"
#include "ownership.hpp"

namespace cullis::app {

/// Of what `bench --json` writes.
inline constexpr int report_version = 1;

struct Measurement {
    std::vector<render::FrameStats> frames;
    /// The most in any one frame.
    uint64_t heap_allocations = 0;
    uint64_t gpu_memory_bytes = 0;
    Ownership ownership;
};

/// What `bench --json` writes.
Json make_report(const BenchOptions& bench, const Playback& playback, render::Raster raster,
                 const Measurement& measurement);

void print_report(const Json& report);
/// A line of `bench`'s tables.
void print_row(std::string_view name, std::string_view left, std::string_view middle, std::string_view right);

}  // namespace cullis::app
