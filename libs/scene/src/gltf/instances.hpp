#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/accessors.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

/// One of the file's meshes, with a skin or without. One that is used in both ways becomes two.
struct MeshUse {
    uint32_t mesh = 0;
    uint32_t joint_count = 0;  ///< Of the smallest of the skins, or 0.
};

struct Placements {
    std::vector<MeshUse> meshes;      ///< Those that the nodes use, in the file's order.
    std::vector<Instance> instances;  ///< Their `mesh` is an index into `meshes`.
};

/// An instance for each node with a mesh, or for each of its copies under EXT_mesh_gpu_instancing.
Placements read_placements(const Document& document, const Accessors& accessors, std::span<const NodeContent> nodes,
                           std::span<const Skin> skins);

}  // namespace cullis::scene::gltf
