#include "meshlets.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <vector>

namespace cullis::scene {
namespace {

static_assert(sizeof(Vertex) == 6 * sizeof(float) && sizeof(Texturing) == 12 * sizeof(float),
              "welding compares whole vertices, so they must have no padding");

// A meshlet of at least 40 triangles ends early if the next piece is more than twice its expected radius away. On
// foliage, that shrinks the meshlets' summed cross-section by up to a quarter, for 1% more of them.
constexpr size_t early_end_min_triangles = 40;
constexpr float early_end_distance = 2;

/// Nothing culls by normal cones, so compactness alone decides.
constexpr float cone_weight = 0;

/// Gives each corner the number of its vertex, and returns how many vertices there are.
size_t number_vertices(std::span<const Vertex> corners, std::span<const Texturing> texturing,
                       std::span<uint32_t> numbers) {
    const size_t count = corners.size();
    if (texturing.empty())
        return meshopt_generateVertexRemap(numbers.data(), nullptr, count, corners.data(), count, sizeof(Vertex));
    const std::array streams{meshopt_Stream{corners.data(), sizeof(Vertex), sizeof(Vertex)},
                             meshopt_Stream{texturing.data(), sizeof(Texturing), sizeof(Texturing)}};
    return meshopt_generateVertexRemapMulti(numbers.data(), nullptr, count, count, streams.data(), streams.size());
}

Primitive weld(std::span<const Vertex> corners, std::span<const Texturing> texturing, uint32_t material) {
    Primitive welded{.indices = std::vector<uint32_t>(corners.size()), .material = material};
    welded.vertices.resize(number_vertices(corners, texturing, welded.indices));
    if (!texturing.empty()) welded.texturing.resize(welded.vertices.size());
    for (size_t i = 0; i < corners.size(); ++i) welded.vertices[welded.indices[i]] = corners[i];
    for (size_t i = 0; i < texturing.size(); ++i) welded.texturing[welded.indices[i]] = texturing[i];
    return welded;
}

Box bounds_of(std::span<const Vertex> vertices) {
    Box bounds;
    for (const Vertex& vertex : vertices) bounds.include(vertex.position);
    return bounds;
}

/// meshoptimizer compares squared areas and distances in floats, which overflow or vanish at the ends of their range.
std::vector<glm::vec3> positions_in_unit_cube(std::span<const Vertex> vertices) {
    const Box bounds = bounds_of(vertices);
    const glm::dvec3 origin(bounds.min);
    const glm::dvec3 extent = glm::dvec3(bounds.max) - origin;
    const double size = std::max({extent.x, extent.y, extent.z});
    const double scale = size > 0 ? 1 / size : 0;
    std::vector<glm::vec3> positions(vertices.size());
    std::ranges::transform(vertices, positions.begin(), [&](const Vertex& vertex) {
        return glm::vec3((glm::dvec3(vertex.position) - origin) * scale);
    });
    return positions;
}

/// Makes a meshlet of the vertices and triangles that were last appended to `mesh`.
void end_meshlet(Mesh& mesh, size_t vertex_count, size_t triangle_count, uint32_t material) {
    mesh.meshlets.push_back({.first_vertex = static_cast<uint32_t>(mesh.vertices.size() - vertex_count),
                             .first_triangle = static_cast<uint32_t>(mesh.triangles.size() - triangle_count),
                             .vertex_count = static_cast<uint16_t>(vertex_count),
                             .triangle_count = static_cast<uint16_t>(triangle_count),
                             .material = material,
                             .bounds = bounds_of(std::span(mesh.vertices).last(vertex_count))});
    mesh.bounds.include(mesh.meshlets.back().bounds);
}

template <typename Index>
void append_triangles(Mesh& mesh, std::span<const Index> corners) {
    for (size_t i = 0; i < corners.size(); i += 3) {
        mesh.triangles.push_back({static_cast<uint8_t>(corners[i]), static_cast<uint8_t>(corners[i + 1]),
                                  static_cast<uint8_t>(corners[i + 2])});
    }
}

void append_clusters(Mesh& mesh, const Primitive& primitive) {
    const std::vector<glm::vec3> positions = positions_in_unit_cube(primitive.vertices);
    const size_t index_count = primitive.indices.size();
    std::vector<meshopt_Meshlet> clusters(
        meshopt_buildMeshletsBound(index_count, meshlet_max_vertices, early_end_min_triangles));
    std::vector<uint32_t> vertices(index_count);
    std::vector<uint8_t> corners(index_count);
    clusters.resize(meshopt_buildMeshletsFlex(
        clusters.data(), vertices.data(), corners.data(), primitive.indices.data(), index_count, &positions.front().x,
        positions.size(), sizeof(glm::vec3), meshlet_max_vertices, early_end_min_triangles, meshlet_max_triangles,
        cone_weight, early_end_distance));

    const bool textured = !primitive.texturing.empty();
    mesh.vertices.reserve(size_t{clusters.back().vertex_offset} + clusters.back().vertex_count);
    if (textured) mesh.texturing.reserve(mesh.vertices.capacity());
    for (const meshopt_Meshlet& cluster : clusters) {
        for (const uint32_t vertex : std::span(vertices).subspan(cluster.vertex_offset, cluster.vertex_count)) {
            mesh.vertices.push_back(primitive.vertices[vertex]);
            if (textured) mesh.texturing.push_back(primitive.texturing[vertex]);
        }
        append_triangles<uint8_t>(
            mesh, std::span(corners).subspan(cluster.triangle_offset, size_t{3} * cluster.triangle_count));
        end_meshlet(mesh, cluster.vertex_count, cluster.triangle_count, primitive.material);
    }
}

}  // namespace

Mesh build_meshlets(std::span<const Vertex> corners, std::span<const Texturing> texturing, uint32_t material) {
    Primitive welded = weld(corners, texturing, material);
    const size_t triangle_count = corners.size() / 3;
    Mesh mesh;
    mesh.triangles.reserve(triangle_count);
    if (welded.vertices.size() > meshlet_max_vertices || triangle_count > meshlet_max_triangles) {
        append_clusters(mesh, welded);
        return mesh;
    }
    // Building exports hold thousands of primitives that are one meshlet as they stand.
    append_triangles<uint32_t>(mesh, welded.indices);
    mesh.vertices = std::move(welded.vertices);
    mesh.texturing = std::move(welded.texturing);
    end_meshlet(mesh, mesh.vertices.size(), triangle_count, material);
    return mesh;
}

}  // namespace cullis::scene
