#include "gltf/deformation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <ranges>
#include <string>

#include "finite.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// An item of a list that belongs to one vertex.
template <typename Item>
struct OfVertex {
    uint32_t vertex;
    Item item;
};

/// What one joint set or one morph target gives the vertices.
template <typename Item>
using Layer = std::vector<OfVertex<Item>>;

/// The layers' items, by vertex and then by layer. Sets where each vertex's items start.
template <typename Item>
std::vector<Item> by_vertex(const std::vector<Layer<Item>>& layers, std::span<Deformation::Starts> starts,
                            uint32_t Deformation::Starts::* start) {
    std::vector<uint32_t> next(starts.size());
    for (const auto& [vertex, item] : std::views::join(layers)) ++next[vertex];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (size_t i = 0; i < starts.size(); ++i) starts[i].*start = next[i];

    std::vector<Item> items = large_vector<Item>(next.back());
    for (const auto& [vertex, item] : std::views::join(layers)) items[next[vertex]++] = item;
    return items;
}

bool is_index(float value, uint32_t count) {
    return value >= 0 && static_cast<double>(value) < count;
}

/// Exporters leave any joint beside a weight of zero, so only those with weight must be in the skin.
Layer<Influence> decode_joint_set(const JointSet& set, uint32_t joint_count, const VertexChoice& choice) {
    const Elements joints(*set.joints);
    const Elements weights(*set.weights);
    Layer<Influence> layer;
    for (uint32_t vertex = 0; vertex < choice.count; ++vertex) {
        const glm::vec4 joint = joints[choice[vertex]];
        const glm::vec4 weight = weights[choice[vertex]];
        for (glm::length_t i = 0; i < 4; ++i) {
            if (weight[i] <= 0 || !std::isfinite(weight[i])) continue;
            if (!is_index(joint[i], joint_count)) {
                set.joints->refuse("element " + std::to_string(choice[vertex]) +
                                   " names a joint that is out of range for a skin of " + std::to_string(joint_count));
            }
            layer.push_back({vertex, {static_cast<uint32_t>(joint[i]), weight[i]}});
        }
    }
    return layer;
}

/// As in three.js, a vertex with no weight at all follows the first joint that it names. Failing that, the skin's
/// first.
Layer<Influence> adopt_weightless(const FilePrimitive& primitive, const VertexChoice& choice,
                                  const std::vector<Layer<Influence>>& layers) {
    std::vector<bool> has_weight(choice.count);
    for (const auto& [vertex, influence] : std::views::join(layers)) has_weight[vertex] = true;
    const std::optional<Elements> joints =
        elements_if_any(primitive.joint_sets.empty() ? nullptr : primitive.joint_sets.front().joints);
    Layer<Influence> layer;
    for (uint32_t vertex = 0; vertex < choice.count; ++vertex) {
        if (has_weight[vertex]) continue;
        const float joint = joints ? (*joints)[choice[vertex]].x : 0;
        layer.push_back({vertex, {is_index(joint, primitive.joint_count) ? static_cast<uint32_t>(joint) : 0, 1}});
    }
    return layer;
}

void normalise(std::span<Influence> influences) {
    double sum = 0;
    for (const Influence& influence : influences) sum += influence.weight;
    for (Influence& influence : influences) influence.weight = static_cast<float>(influence.weight / sum);
}

std::vector<Influence> decode_influences(const FilePrimitive& primitive, const VertexChoice& choice,
                                         std::span<Deformation::Starts> starts) {
    if (primitive.joint_count == 0) return {};
    std::vector<Layer<Influence>> layers(primitive.joint_sets.size());
    parallel_for(layers.size(), [&](size_t i) {
        layers[i] = decode_joint_set(primitive.joint_sets[i], primitive.joint_count, choice);
    });
    layers.push_back(adopt_weightless(primitive, choice, layers));
    std::vector<Influence> influences = by_vertex(layers, starts, &Deformation::Starts::influence);
    for (size_t i = 0; i < choice.count; ++i)
        normalise(std::span(influences).subspan(starts[i].influence, starts[i + 1].influence - starts[i].influence));
    return influences;
}

/// The vertices that a target can move, in order. Most targets are sparse over zeros, and name a few.
std::vector<uint32_t> vertices_in_reach(const MorphTarget& target, const VertexChoice& choice) {
    std::vector<uint32_t> vertices;
    for (const Accessor* accessor : {target.positions, target.normals, target.tangents}) {
        if (!accessor) continue;
        if (accessor->start.view || !choice.picked.empty())
            return {std::from_range, std::views::iota(0U, static_cast<uint32_t>(choice.count))};
        const auto middle = std::ssize(vertices);
        for (const auto& [element, place] : accessor->replacements()) {
            if (element < choice.count) vertices.push_back(element);
        }
        std::ranges::inplace_merge(vertices, vertices.begin() + middle);
    }
    vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
    return vertices;
}

Layer<Displacement> decode_target(const MorphTarget& target, uint32_t number, const VertexChoice& choice) {
    const std::optional<Elements> positions = elements_if_any(target.positions);
    const std::optional<Elements> normals = elements_if_any(target.normals);
    const std::optional<Elements> tangents = elements_if_any(target.tangents);
    constexpr glm::vec3 zero(0);
    Layer<Displacement> layer;
    for (const uint32_t vertex : vertices_in_reach(target, choice)) {
        Displacement moved{.target = number};
        if (positions) moved.position = positions->finite(choice[vertex]);
        if (normals) moved.normal = finite_or_zero((*normals)[choice[vertex]]);
        if (tangents) moved.tangent = finite_or_zero((*tangents)[choice[vertex]]);
        if (moved.position != zero || moved.normal != zero || moved.tangent != zero) layer.push_back({vertex, moved});
    }
    return layer;
}

std::vector<Displacement> decode_displacements(const FilePrimitive& primitive, const VertexChoice& choice,
                                               std::span<Deformation::Starts> starts) {
    std::vector<Layer<Displacement>> layers(primitive.targets.size());
    parallel_for(layers.size(),
                 [&](size_t i) { layers[i] = decode_target(primitive.targets[i], static_cast<uint32_t>(i), choice); });
    return by_vertex(layers, starts, &Deformation::Starts::displacement);
}

}  // namespace

Deformation decode_deformation(const FilePrimitive& primitive, const VertexChoice& choice) {
    if (primitive.joint_count == 0 && primitive.targets.empty()) return {};
    Deformation deformation{.starts = std::vector<Deformation::Starts>(choice.count + 1)};
    deformation.influences = decode_influences(primitive, choice, deformation.starts);
    deformation.displacements = decode_displacements(primitive, choice, deformation.starts);
    if (deformation.influences.empty() && deformation.displacements.empty()) return {};
    return deformation;
}

}  // namespace cullis::scene::gltf
