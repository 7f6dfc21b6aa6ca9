#include "gltf/primitives.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <numeric>
#include <optional>

#include "finite.hpp"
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
    const glm::dvec3 unit = glm::normalize(normal);
    return is_finite(unit) ? unit : glm::dvec3(0);
}

glm::vec4 tangent_or_zero(const glm::vec4& tangent) {
    const glm::vec3 direction = unit_or_zero(glm::dvec3(tangent));
    if (direction == glm::vec3(0)) return glm::vec4(0);
    return {direction, tangent.w < 0 ? -1 : 1};
}

glm::vec2 finite_or_zero(const glm::vec2& uv) {
    return is_finite(uv) ? uv : glm::vec2(0);
}

/// `count` vertices, of which the i-th is the file's `source_of(i)`.
template <typename SourceOf>
std::vector<Vertex> decode_vertices(const FilePrimitive& primitive, size_t count, SourceOf source_of) {
    const Elements positions(*primitive.positions);
    const std::optional<Elements> normals = elements_if_any(primitive.normals);

    std::vector<Vertex> vertices = large_vector<Vertex>(count);
    parallel_for_ranges(count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            vertices[i].position = positions.finite(source_of(i));
            if (normals) vertices[i].normal = unit_or_zero((*normals)[source_of(i)]);
        }
    });
    return vertices;
}

/// The same for their texturing.
template <typename SourceOf>
std::vector<Texturing> decode_texturing(const FilePrimitive& primitive, size_t count, SourceOf source_of) {
    if (!primitive.textured) return {};
    const std::optional<Elements> first_uvs = elements_if_any(primitive.uvs[0]);
    const std::optional<Elements> second_uvs = elements_if_any(primitive.uvs[1]);
    const std::optional<Elements> tangents = elements_if_any(primitive.tangents);

    std::vector<Texturing> texturing = large_vector<Texturing>(count);
    parallel_for_ranges(count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            if (first_uvs) texturing[i].uvs[0] = finite_or_zero((*first_uvs)[source_of(i)]);
            if (second_uvs) texturing[i].uvs[1] = finite_or_zero((*second_uvs)[source_of(i)]);
            if (tangents) texturing[i].tangent = tangent_or_zero((*tangents)[source_of(i)]);
        }
    });
    return texturing;
}

}  // namespace

size_t FilePrimitive::triangle_count() const {
    const size_t corners = (indices ? indices : positions)->count;
    if (topology == Topology::triangles) return corners / 3;
    return corners < 3 ? 0 : corners - 2;
}

Primitive FilePrimitive::decode() const {
    Primitive primitive{.indices = decode_indices(*this), .material = material};
    std::vector<uint32_t>& corners = primitive.indices;
    const auto take_vertices = [&](size_t count, auto source_of) {
        primitive.vertices = decode_vertices(*this, count, source_of);
        primitive.texturing = decode_texturing(*this, count, source_of);
    };
    if (positions->count <= corners.size()) {
        take_vertices(positions->count, std::identity());
    } else {
        // Thousands of primitives may share one array of vertices. Each takes only its corners; cooking welds them.
        take_vertices(corners.size(), [&](size_t corner) { return corners[corner]; });
        std::ranges::iota(corners, 0U);
    }
    return primitive;
}

}  // namespace cullis::scene::gltf
