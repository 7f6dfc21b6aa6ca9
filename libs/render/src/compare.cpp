#include "cullis/render/compare.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <format>
#include <utility>

#include "cullis/error.hpp"

namespace cullis::render {
namespace {

struct ComparedImages {
    explicit ComparedImages(Renderer& renderer)
        : colour(renderer.read_colour()), depth(renderer.read_depth()), surfaces(renderer.read_surfaces()) {}

    std::span<const Pixel> colour;
    std::span<const float> depth;
    /// Equal surfaces are of equal slots too.
    std::span<const uint32_t> surfaces;
};

template <typename Value>
bool same_bits(std::span<const Value> first, std::span<const Value> second) {
    return std::memcmp(first.data(), second.data(), first.size_bytes()) == 0;
}

int largest_step(const Pixel& first, const Pixel& second) {
    int largest = 0;
    for (size_t i = 0; i < first.size(); ++i) largest = std::max(largest, std::abs(first[i] - second[i]));
    return largest;
}

/// Some pixels that differ in one way.
struct Tally {
    void add(size_t pixel) {
        if (count++ == 0) first = pixel;
    }

    size_t count = 0;
    size_t first = 0;
};

std::string describe(const Tally& tally, std::string_view what, Renderer& first, Renderer& second) {
    if (tally.count == 0) return {};
    const auto describe_pixel = [&](Renderer& renderer) {
        const auto samples_of = [&](auto all) {
            return all.subspan(tally.first * renderer.samples(), renderer.samples());
        };
        return std::format("colour {}, depth {}, id {}", renderer.read_colour()[tally.first],
                           samples_of(renderer.read_depth()), samples_of(renderer.read_ids()));
    };
    const uint32_t width = first.size().width;
    return std::format("{} {} {}, first ({}, {}): {} against {}", tally.count, tally.count == 1 ? "pixel" : "pixels",
                       what, tally.first % width, tally.first / width, describe_pixel(first), describe_pixel(second));
}

}  // namespace

Comparison compare_frames(Renderer& first, Renderer& second) {
    const uint32_t samples = first.samples();
    if (first.size() != second.size() || samples != second.samples() || first.raster() != second.raster()) {
        throw Error(Error::Kind::contract,
                    "frames of different sizes, sample counts or rasterisers cannot be compared");
    }
    for (Renderer* renderer : {&first, &second})
        renderer->start_reading({.colour = true, .depth = true, .surfaces = true});
    const ComparedImages a(first);
    const ComparedImages b(second);
    if (same_bits(a.colour, b.colour) && same_bits(a.depth, b.depth) && same_bits(a.surfaces, b.surfaces)) return {};

    const bool is_hardware = first.raster() == Raster::hardware;
    Tally wrong;
    Tally tied;
    for (size_t pixel = 0; pixel < a.colour.size(); ++pixel) {
        const auto agree = [&](auto x, auto y) {
            return same_bits(x.subspan(pixel * samples, samples), y.subspan(pixel * samples, samples));
        };
        const bool same_depth = agree(a.depth, b.depth);
        const bool same_surfaces = agree(a.surfaces, b.surfaces);
        if (same_depth && !same_surfaces && is_hardware) {
            tied.add(pixel);
        } else if (!same_depth || !same_surfaces ||
                   largest_step(a.colour[pixel], b.colour[pixel]) > (is_hardware ? 1 : 0)) {
            wrong.add(pixel);
        }
    }

    Comparison comparison{describe(wrong, "wrong", first, second), describe(tied, "tied in depth", first, second)};
    if (is_hardware && wrong.count == 1 && first.device().physical().kind == gpu::PhysicalDevice::Kind::cpu) {
        comparison.exceptions += (tied.count > 0 ? "; " : "") + std::exchange(comparison.faults, {});
    }
    return comparison;
}

}  // namespace cullis::render
