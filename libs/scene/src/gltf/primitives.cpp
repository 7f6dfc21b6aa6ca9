#include "gltf/primitives.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <numeric>
#include <optional>

#include "finite.hpp"
#include "gltf/deformation.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// Where a triangle's corners stand in the primitive's sequence of vertices.
std::array<size_t, 3> corners_of(size_t triangle, Topology topology) {
    if (topology == Topology::triangle_fan) return {triangle + 1, triangle + 2, 0};
    const size_t odd = triangle % 2;  // Every other triangle of a strip would face backwards.
    if (topology == Topology::triangle_strip) return {triangle, triangle + 1 + odd, triangle + 2 - odd};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

std::vector<uint32_t> decode_indices(const FilePrimitive& primitive) {
    const std::optional<Elements> listed = elements_if_any(primitive.indices);
    const auto vertex_at = [&](size_t corner) {
        const uint32_t vertex = listed ? listed->index(corner) : static_cast<uint32_t>(corner);
        if (vertex >= primitive.positions->count) {
            primitive.indices->refuse("index " + std::to_string(vertex) + " is out of range for " +
                                      std::to_string(primitive.positions->count) + " vertices");
        }
        return vertex;
    };

    std::vector<uint32_t> indices = large_vector<uint32_t>(3 * primitive.triangle_count());
    parallel_for_ranges(indices.size() / 3, [&](size_t begin, size_t end) {
        for (size_t triangle = begin; triangle < end; ++triangle) {
            const std::array<size_t, 3> corners = corners_of(triangle, primitive.topology);
            for (size_t i = 0; i < 3; ++i) indices[3 * triangle + i] = vertex_at(corners[i]);
        }
    });
    return indices;
}

/// Exporters give degenerate triangles normals that are zero or not a number; those are shaded flat.
glm::vec3 unit_or_zero(const glm::dvec3& normal) {
    return finite_or_zero(glm::normalize(normal));
}

glm::vec4 tangent_or_zero(const glm::vec4& tangent) {
    const glm::vec3 direction = unit_or_zero(glm::dvec3(tangent));
    if (direction == glm::vec3(0)) return glm::vec4(0);
    return {direction, tangent.w < 0 ? -1 : 1};
}

/// Colours in integers are fractions, even where the exporter forgot to say so.
std::optional<Elements> colours_if_any(const Accessor* accessor) {
    if (!accessor) return {};
    Accessor fractions = *accessor;
    fractions.normalised = true;
    return Elements(fractions);
}

glm::vec4 colour_or_white(glm::vec4 colour, Shape shape) {
    if (shape == Shape::vec3) colour.a = 1;
    return is_finite(colour) ? glm::clamp(colour, 0.0F, 1.0F) : glm::vec4(1);
}

std::vector<Vertex> decode_vertices(const FilePrimitive& primitive, const VertexChoice& choice) {
    const Elements positions(*primitive.positions);
    const std::optional<Elements> normals = elements_if_any(primitive.normals);

    std::vector<Vertex> vertices = large_vector<Vertex>(choice.count);
    parallel_for_ranges(choice.count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            vertices[i].position = positions.finite(choice[i]);
            if (normals) vertices[i].normal = unit_or_zero((*normals)[choice[i]]);
        }
    });
    return vertices;
}

std::vector<Texturing> decode_texturing(const FilePrimitive& primitive, const VertexChoice& choice) {
    if (!primitive.textured && !primitive.colours) return {};
    const std::optional<Elements> first_uvs = elements_if_any(primitive.uvs[0]);
    const std::optional<Elements> second_uvs = elements_if_any(primitive.uvs[1]);
    const std::optional<Elements> tangents = elements_if_any(primitive.tangents);
    const std::optional<Elements> colours = colours_if_any(primitive.colours);

    std::vector<Texturing> texturing = large_vector<Texturing>(choice.count);
    parallel_for_ranges(choice.count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            if (first_uvs) texturing[i].uvs[0] = finite_or_zero(glm::vec2((*first_uvs)[choice[i]]));
            if (second_uvs) texturing[i].uvs[1] = finite_or_zero(glm::vec2((*second_uvs)[choice[i]]));
            if (tangents) texturing[i].tangent = tangent_or_zero((*tangents)[choice[i]]);
            if (colours) texturing[i].colour = colour_or_white((*colours)[choice[i]], primitive.colours->shape);
        }
    });
    // Many exporters write white for vertices that were never painted.
    const auto is_white = [](const Texturing& vertex) { return vertex.colour == glm::vec4(1); };
    if (!primitive.textured && std::ranges::all_of(texturing, is_white)) return {};
    return texturing;
}

}  // namespace

size_t FilePrimitive::triangle_count() const {
    const size_t corners = (indices ? indices : positions)->count;
    if (topology == Topology::triangles) return corners / 3;
    return corners < 3 ? 0 : corners - 2;
}

size_t FilePrimitive::vertex_count() const {
    return std::min(positions->count, 3 * triangle_count());
}

Primitive FilePrimitive::decode() const {
    Primitive primitive{.indices = decode_indices(*this), .material = material};
    // Thousands of primitives may share one array of vertices. Each then takes only its corners; cooking welds them.
    const bool by_corner = vertex_count() < positions->count;
    VertexChoice choice{.count = vertex_count()};
    if (by_corner) choice.picked = primitive.indices;
    primitive.vertices = decode_vertices(*this, choice);
    primitive.texturing = decode_texturing(*this, choice);
    primitive.deformation = decode_deformation(*this, choice);
    if (by_corner) std::ranges::iota(primitive.indices, 0U);
    return primitive;
}

}  // namespace cullis::scene::gltf
