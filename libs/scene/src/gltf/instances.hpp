#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/accessors.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

struct Placements {
    std::vector<uint32_t> file_meshes;  ///< The file's meshes that the nodes use, in the file's order.
    std::vector<Instance> instances;    ///< Their `mesh` is an index into `file_meshes`.
};

/// An instance for each node with a mesh, or for each of its copies under EXT_mesh_gpu_instancing.
Placements read_placements(const Document& document, const Accessors& accessors, std::span<const NodeContent> nodes);

}  // namespace cullis::scene::gltf
