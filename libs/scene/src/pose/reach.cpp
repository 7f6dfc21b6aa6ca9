#include "pose/reach.hpp"

#include <algorithm>

#include "deformation.hpp"

namespace cullis::scene {
namespace {

constexpr Box origin{glm::vec3(0), glm::vec3(0)};

}  // namespace

Box Reach::displacement(std::span<const float> weights) const {
    Box sum = origin;
    for (size_t target = 0; target < targets.size(); ++target) {
        const glm::vec3 low = weights[target] * targets[target].min;
        const glm::vec3 high = weights[target] * targets[target].max;
        sum.min += glm::min(low, high);
        sum.max += glm::max(low, high);
    }
    return sum;
}

Reach measure_reach(const Mesh& mesh) {
    Reach reach{.joints = std::vector<Box>(mesh.joint_count), .targets = std::vector(mesh.target_count, origin)};
    for (const Displacement& displacement : mesh.deformation.displacements)
        reach.targets[displacement.target].include(displacement.position);
    if (mesh.deformation.influences.empty()) {
        reach.unskinned = mesh.bounds;
        return reach;
    }

    std::vector<double> carried(mesh.joint_count);
    for (size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const glm::vec3& position = mesh.vertices[vertex].position;
        const std::span<const Influence> influences = influences_of(mesh.deformation, vertex);
        if (influences.empty()) reach.unskinned.include(position);
        for (const auto& [joint, weight] : influences) {
            if (weight > 0) reach.joints[joint].include(position);
            carried[joint] += weight;
        }
    }
    reach.main_joint = static_cast<uint32_t>(std::ranges::max_element(carried) - carried.begin());
    return reach;
}

}  // namespace cullis::scene
