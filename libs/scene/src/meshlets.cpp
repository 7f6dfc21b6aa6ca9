#include "meshlets.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "deformation.hpp"
#include "weld.hpp"

namespace cullis::scene {
namespace {

// A meshlet of at least 40 triangles ends early if the next piece is more than twice its expected radius away. On
// foliage, that shrinks the meshlets' summed cross-section by up to a quarter, for 1% more of them.
constexpr size_t early_end_min_triangles = 40;
constexpr float early_end_distance = 2;

/// Nothing culls by normal cones, so compactness alone decides.
constexpr float cone_weight = 0;

/// How much more a full meshlet counts than a compact one, in a cut by position. This is meshoptimizer's advice.
constexpr float fill_weight = 0.5;

/// Growing a meshlet searches every triangle at each of its vertices, so the work is the sum of the squares of the
/// triangles at each vertex. That is 18 a triangle in a grid, and as many as there are triangles in a fan. Past this,
/// the search takes longer than all the rest of loading.
constexpr size_t max_search_per_triangle = 512;

bool is_slow_to_grow(const Welded& welded) {
    std::vector<uint32_t> triangles_at(welded.vertices.size());
    for (const uint32_t vertex : welded.indices) ++triangles_at[vertex];
    size_t search = 0;
    for (const size_t count : triangles_at) search += count * count;
    return search > max_search_per_triangle * (welded.indices.size() / 3);
}

Box bounds_of(std::span<const Vertex> vertices) {
    Box bounds;
    for (const Vertex& vertex : vertices) bounds.include(vertex.position);
    return bounds;
}

/// meshoptimizer compares squared areas and distances in floats, which overflow or vanish at the ends of their range.
std::vector<glm::vec3> positions_in_unit_cube(const Primitive& primitive, std::span<const uint32_t> vertices) {
    Box bounds;
    for (const uint32_t vertex : vertices) bounds.include(primitive.vertices[vertex].position);
    const glm::dvec3 origin(bounds.min);
    const glm::dvec3 extent = glm::dvec3(bounds.max) - origin;
    const double size = std::max({extent.x, extent.y, extent.z});
    const double scale = size > 0 ? 1 / size : 0;
    std::vector<glm::vec3> positions(vertices.size());
    std::ranges::transform(vertices, positions.begin(), [&](uint32_t vertex) {
        return glm::vec3((glm::dvec3(primitive.vertices[vertex].position) - origin) * scale);
    });
    return positions;
}

void reserve_vertices(Mesh& mesh, const Primitive& primitive, size_t count) {
    mesh.vertices.reserve(count);
    if (!primitive.texturing.empty()) mesh.texturing.reserve(count);
    if (!primitive.deformation.empty()) mesh.deformation.starts.reserve(count + 1);
}

void append_runs(Mesh& mesh, const Deformation& source, uint32_t vertex) {
    auto& [starts, influences, displacements] = mesh.deformation;
    if (starts.empty()) starts.emplace_back();
    for (const Influence& influence : influences_of(source, vertex)) {
        influences.push_back(influence);
        mesh.joint_count = std::max(mesh.joint_count, influence.joint + 1);
    }
    for (const Displacement& displacement : displacements_of(source, vertex)) {
        displacements.push_back(displacement);
        mesh.target_count = std::max(mesh.target_count, displacement.target + 1);
    }
    starts.push_back({static_cast<uint32_t>(influences.size()), static_cast<uint32_t>(displacements.size())});
}

void append_vertex(Mesh& mesh, const Primitive& primitive, uint32_t vertex) {
    mesh.vertices.push_back(primitive.vertices[vertex]);
    if (!primitive.texturing.empty()) mesh.texturing.push_back(primitive.texturing[vertex]);
    if (!primitive.deformation.empty()) append_runs(mesh, primitive.deformation, vertex);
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

void append_clusters(Mesh& mesh, const Primitive& primitive, const Welded& welded) {
    const std::vector<glm::vec3> positions = positions_in_unit_cube(primitive, welded.vertices);
    const size_t index_count = welded.indices.size();
    std::vector<meshopt_Meshlet> clusters(
        meshopt_buildMeshletsBound(index_count, meshlet_max_vertices, early_end_min_triangles));
    std::vector<uint32_t> vertices(index_count);
    std::vector<uint8_t> corners(index_count);
    const auto cut = [&](auto build, auto... weights) {
        return build(clusters.data(), vertices.data(), corners.data(), welded.indices.data(), index_count,
                     &positions.front().x, positions.size(), sizeof(glm::vec3), meshlet_max_vertices,
                     early_end_min_triangles, meshlet_max_triangles, weights...);
    };
    clusters.resize(is_slow_to_grow(welded)
                        ? cut(meshopt_buildMeshletsSpatial<uint32_t>, fill_weight)
                        : cut(meshopt_buildMeshletsFlex<uint32_t>, cone_weight, early_end_distance));

    reserve_vertices(mesh, primitive, size_t{clusters.back().vertex_offset} + clusters.back().vertex_count);
    for (const meshopt_Meshlet& cluster : clusters) {
        for (const uint32_t vertex : std::span(vertices).subspan(cluster.vertex_offset, cluster.vertex_count))
            append_vertex(mesh, primitive, welded.vertices[vertex]);
        append_triangles<uint8_t>(
            mesh, std::span(corners).subspan(cluster.triangle_offset, size_t{3} * cluster.triangle_count));
        end_meshlet(mesh, cluster.vertex_count, cluster.triangle_count, primitive.material);
    }
}

}  // namespace

Mesh build_meshlets(const Primitive& primitive, std::vector<uint32_t> corners) {
    const Welded welded = weld(primitive, std::move(corners));
    const size_t triangle_count = welded.indices.size() / 3;
    Mesh mesh;
    mesh.triangles.reserve(triangle_count);
    if (welded.vertices.size() > meshlet_max_vertices || triangle_count > meshlet_max_triangles) {
        append_clusters(mesh, primitive, welded);
        return mesh;
    }
    // Building exports hold thousands of primitives that are one meshlet as they stand.
    append_triangles<uint32_t>(mesh, welded.indices);
    reserve_vertices(mesh, primitive, welded.vertices.size());
    for (const uint32_t vertex : welded.vertices) append_vertex(mesh, primitive, vertex);
    end_meshlet(mesh, mesh.vertices.size(), triangle_count, primitive.material);
    return mesh;
}

}  // namespace cullis::scene
