// A cooked mesh's triangles, posed on the CPU.
#pragma once

#include <glm/mat4x3.hpp>
#include <span>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::testing {

struct MeshTriangle {
    std::array<uint32_t, 3> vertices;
    uint32_t material;
};

inline std::vector<MeshTriangle> triangles_of(const scene::Mesh& mesh) {
    std::vector<MeshTriangle> triangles;
    for (const scene::Meshlet& meshlet : mesh.meshlets) {
        const uint32_t first = meshlet.first_vertex;
        for (const auto& [a, b, c] : std::span(mesh.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count))
            triangles.push_back({{first + a, first + b, first + c}, meshlet.material});
    }
    return triangles;
}

/// Empty joints or weights are at rest.
inline glm::vec3 posed_position(const scene::Mesh& mesh, uint32_t vertex, std::span<const glm::mat4x3> joints,
                                std::span<const float> weights = {}) {
    glm::vec3 morphed = mesh.vertices[vertex].position;
    if (mesh.deformation.empty()) return morphed;
    const auto& [starts, influences, displacements] = mesh.deformation;
    const auto [first, end] = std::pair{starts[vertex], starts[vertex + 1]};
    for (uint32_t i = first.displacement; i < end.displacement && !weights.empty(); ++i)
        morphed += weights[displacements[i].target] * displacements[i].position;
    if (joints.empty() || first.influence == end.influence) return morphed;

    glm::vec3 skinned(0);
    for (uint32_t i = first.influence; i < end.influence; ++i)
        skinned += influences[i].weight * (joints[influences[i].joint] * glm::vec4(morphed, 1));
    return skinned;
}

}  // namespace cullis::testing
