#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// What each joint and morph target of a mesh can do to it: enough to bound any pose without its vertices.
struct Reach {
    std::vector<Box> joints;   ///< Around the vertices, at rest, that each joint has a share in. It may be empty.
    Box unskinned;             ///< Around the vertices, at rest, that have no influences.
    std::vector<Box> targets;  ///< Around zero and each displacement of a position by the target.
    uint32_t main_joint = 0;   ///< The one with the most weight over all vertices.

    /// A box around all that the morph targets add to any vertex, given a weight for each.
    Box displacement(std::span<const float> weights) const;
};

Reach measure_reach(const Mesh& mesh);

}  // namespace cullis::scene
