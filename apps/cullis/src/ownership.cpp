#include "ownership.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace cullis::app {
namespace {

constexpr uint32_t frames_measured = 8;

/// The values that an image has, in order, but for `no_id`.
std::vector<uint32_t> distinct(std::span<const uint32_t> image) {
    std::vector<uint32_t> values;
    std::ranges::unique_copy(image, std::back_inserter(values));  // runs are long, so this spares most of the sort
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    std::erase(values, render::no_id);
    return values;
}

struct Share {
    void add(size_t owning, uint32_t drawn) {
        part += static_cast<double>(owning);
        whole += drawn;
    }
    double value() const { return whole > 0 ? part / whole : 1; }

    double part = 0;
    double whole = 0;
};

}  // namespace

Ownership measure_ownership(Playback& playback, render::Renderer& renderer) {
    const FrameRange frames = playback.shot().frames();
    const uint32_t count = std::min(frames.count(), frames_measured);
    Share instances;
    Share meshlets;
    Share triangles;
    for (uint32_t i = 0; i < count; ++i) {
        playback.seek(frames.first + (2 * i + 1) * frames.count() / (2 * count));
        playback.settle(renderer);
        const render::FrameStats stats = playback.render_whole(renderer, {.colour = false, .ids = true});

        std::vector<uint32_t> surfaces = distinct(renderer.read_surfaces());
        triangles.add(surfaces.size(), stats.triangles_drawn());
        for (uint32_t& surface : surfaces) surface /= render::surfaces_per_meshlet;
        meshlets.add(distinct(surfaces).size(), stats.meshlets_drawn());
        instances.add(distinct(renderer.read_ids()).size(), stats.instances_drawn());
    }
    return {instances.value(), meshlets.value(), triangles.value()};
}

}  // namespace cullis::app
