// What the library benchmarks have in common.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string_view>
#include <vector>

#include "cullis/gpu/device.hpp"
#include "cullis/render/renderer.hpp"

namespace cullis::bench {

struct Figure {
    std::string_view label;
    double value;
};
using Figures = std::vector<Figure>;

/// Of `cullis::cull` with Output::draws, and of `cullis::render`, on so many instances.
Figures time_culler(gpu::Device& device, render::Size size, uint32_t count);
Figures time_renderer(gpu::Device& device, render::Size size, uint32_t count);

double elapsed_ms(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median_of(const auto& measure) {
    // A GPU lowers its clocks while it waits, as for shaders to compile, and raises them only under steady work.
    constexpr double warm_up_ms = 250;
    for (double spent_ms = 0; spent_ms < warm_up_ms;) spent_ms += elapsed_ms(measure);
    std::array<double, 15> values{};
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Instances stand on the ground in a sunflower's spiral, a few units apart. Neighbouring slots are far from each
/// other.
inline glm::dvec3 place_of(size_t index) {
    const auto turn = static_cast<double>(index);
    constexpr double golden_angle_rad = 2.39996323;
    return 2 * std::sqrt(turn) * glm::dvec3(std::cos(turn * golden_angle_rad), 0, std::sin(turn * golden_angle_rad));
}

inline scene::Camera overlooking_camera() {
    return scene::look_at({0, 20, 70}, {0, 0, 0}, {0, 1, 0});
}

}  // namespace cullis::bench
