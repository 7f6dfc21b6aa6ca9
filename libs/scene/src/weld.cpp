#include "weld.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "deformation.hpp"

namespace cullis::scene {
namespace {

static_assert(sizeof(Vertex) == 6 * sizeof(float) && sizeof(Texturing) == 12 * sizeof(float) &&
                  sizeof(Influence) == 2 * sizeof(float) && sizeof(Displacement) == 10 * sizeof(float),
              "welding compares bytes, so there must be no padding");

/// Lists the vertices that the corners name, and makes the corners indices into that list. It forgets old vertices, so
/// some are listed twice; but an indexed vertex has about six corners, and this spares hashing it for most of them.
std::vector<uint32_t> drop_repeats(std::span<uint32_t> corners) {
    constexpr size_t most_remembered = 4096;  // 16 KiB, which stays in a core's nearest cache.
    const size_t size = std::min(std::bit_ceil(corners.size()), most_remembered);
    std::array<uint32_t, most_remembered> recent;  // Places in the list, by the low bits of a vertex's index.
    std::fill_n(recent.begin(), size, 0);
    std::vector<uint32_t> listed;
    listed.reserve(corners.size());
    listed.push_back(corners.front());
    for (uint32_t& corner : corners) {
        uint32_t& place = recent[corner & (size - 1)];
        if (listed[place] != corner) {
            place = static_cast<uint32_t>(listed.size());
            listed.push_back(corner);
        }
        corner = place;
    }
    return listed;
}

/// Stands for a vertex's influences and displacements, because meshoptimizer compares only items of one size.
using RunNumbers = std::array<uint32_t, 2>;

std::vector<RunNumbers> number_runs(const Deformation& deformation, std::span<const uint32_t> indices) {
    if (deformation.empty()) return {};
    std::unordered_map<std::string_view, uint32_t> seen;
    const auto number = [&](auto run) {
        const std::string_view bytes(reinterpret_cast<const char*>(run.data()), run.size_bytes());
        return seen.try_emplace(bytes, static_cast<uint32_t>(seen.size())).first->second;
    };
    std::vector<RunNumbers> numbers(indices.size());
    std::ranges::transform(indices, numbers.begin(), [&](uint32_t vertex) {
        return RunNumbers{number(influences_of(deformation, vertex)), number(displacements_of(deformation, vertex))};
    });
    return numbers;
}

template <typename Item>
std::vector<Item> gather(const std::vector<Item>& items, std::span<const uint32_t> indices) {
    std::vector<Item> gathered;
    if (items.empty()) return gathered;
    gathered.reserve(indices.size());
    for (const uint32_t vertex : indices) gathered.push_back(items[vertex]);
    return gathered;
}

template <typename Item>
meshopt_Stream stream_of(const std::vector<Item>& items) {
    return {items.data(), sizeof(Item), sizeof(Item)};
}

/// Gives equal vertices one number, and returns how many numbers there are.
size_t number_vertices(const Primitive& primitive, std::span<const uint32_t> indices, std::span<uint32_t> numbers) {
    const size_t count = indices.size();
    const std::vector<Vertex> vertices = gather(primitive.vertices, indices);
    const std::vector<Texturing> texturing = gather(primitive.texturing, indices);
    const std::vector<RunNumbers> runs = number_runs(primitive.deformation, indices);
    if (texturing.empty() && runs.empty())
        return meshopt_generateVertexRemap(numbers.data(), nullptr, count, vertices.data(), count, sizeof(Vertex));
    std::vector streams{stream_of(vertices)};
    if (!texturing.empty()) streams.push_back(stream_of(texturing));
    if (!runs.empty()) streams.push_back(stream_of(runs));
    return meshopt_generateVertexRemapMulti(numbers.data(), nullptr, count, count, streams.data(), streams.size());
}

/// Welds a list of vertices. The result has an index for each item of the list.
Welded merge_equal(const Primitive& primitive, std::vector<uint32_t> vertices) {
    std::vector<uint32_t> numbers(vertices.size());
    const size_t count = number_vertices(primitive, vertices, numbers);
    // Numbers are given in order, so none is above its own place.
    for (size_t i = 0; i < numbers.size(); ++i) vertices[numbers[i]] = vertices[i];
    vertices.resize(count);
    return {std::move(vertices), std::move(numbers)};
}

}  // namespace

Welded weld(const Primitive& primitive, std::vector<uint32_t> corners) {
    // With a vertex for each corner, there are seldom repeats to drop.
    if (primitive.vertices.size() == primitive.indices.size()) return merge_equal(primitive, std::move(corners));
    Welded listed = merge_equal(primitive, drop_repeats(corners));
    for (uint32_t& corner : corners) corner = listed.indices[corner];
    return {std::move(listed.vertices), std::move(corners)};
}

}  // namespace cullis::scene
