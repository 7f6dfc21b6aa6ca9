#include "weld.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_map>

#include "deformation.hpp"

namespace cullis::scene {
namespace {

static_assert(sizeof(Vertex) == 6 * sizeof(float) && sizeof(Texturing) == 12 * sizeof(float) &&
                  sizeof(Influence) == 2 * sizeof(float) && sizeof(Displacement) == 10 * sizeof(float),
              "welding compares bytes, so there must be no padding");

/// Stands for a vertex's influences and displacements, because meshoptimizer compares only items of one size.
using RunNumbers = std::array<uint32_t, 2>;

std::vector<RunNumbers> number_runs(const Deformation& deformation, std::span<const uint32_t> corners) {
    if (deformation.empty()) return {};
    std::unordered_map<std::string_view, uint32_t> seen;
    const auto number = [&](auto run) {
        const std::string_view bytes(reinterpret_cast<const char*>(run.data()), run.size_bytes());
        return seen.try_emplace(bytes, static_cast<uint32_t>(seen.size())).first->second;
    };
    std::vector<RunNumbers> numbers(corners.size());
    std::ranges::transform(corners, numbers.begin(), [&](uint32_t vertex) {
        return RunNumbers{number(influences_of(deformation, vertex)), number(displacements_of(deformation, vertex))};
    });
    return numbers;
}

template <typename Item>
std::vector<Item> gather(const std::vector<Item>& items, std::span<const uint32_t> corners) {
    std::vector<Item> gathered;
    if (items.empty()) return gathered;
    gathered.reserve(corners.size());
    for (const uint32_t vertex : corners) gathered.push_back(items[vertex]);
    return gathered;
}

template <typename Item>
meshopt_Stream stream_of(const std::vector<Item>& items) {
    return {items.data(), sizeof(Item), sizeof(Item)};
}

/// Gives each corner the number of its vertex, and returns how many vertices there are.
size_t number_vertices(const Primitive& primitive, std::span<const uint32_t> corners, std::span<uint32_t> numbers) {
    const size_t count = corners.size();
    const std::vector<Vertex> vertices = gather(primitive.vertices, corners);
    const std::vector<Texturing> texturing = gather(primitive.texturing, corners);
    const std::vector<RunNumbers> runs = number_runs(primitive.deformation, corners);
    if (texturing.empty() && runs.empty())
        return meshopt_generateVertexRemap(numbers.data(), nullptr, count, vertices.data(), count, sizeof(Vertex));
    std::vector streams{stream_of(vertices)};
    if (!texturing.empty()) streams.push_back(stream_of(texturing));
    if (!runs.empty()) streams.push_back(stream_of(runs));
    return meshopt_generateVertexRemapMulti(numbers.data(), nullptr, count, count, streams.data(), streams.size());
}

}  // namespace

Welded weld(const Primitive& primitive, std::span<const uint32_t> corners) {
    Welded welded{.indices = std::vector<uint32_t>(corners.size())};
    welded.vertices.resize(number_vertices(primitive, corners, welded.indices));
    for (size_t i = 0; i < corners.size(); ++i) welded.vertices[welded.indices[i]] = corners[i];
    return welded;
}

}  // namespace cullis::scene
