#pragma once

#include <cstdint>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// What a node carries, as indices into the file's arrays.
struct NodeContent {
    uint32_t file_node = none;  ///< The node's own index in the file.
    uint32_t mesh = none;
    uint32_t camera = none;
    bool instanced = false;  ///< It has EXT_mesh_gpu_instancing.
};

/// The nodes of one scene, depth first.
struct Hierarchy {
    std::vector<Node> nodes;
    std::vector<NodeContent> contents;     ///< One for each of `nodes`.
    std::vector<uint32_t> node_from_file;  ///< For each node of the file, its index in `nodes` or `none`.
};

/// Reads the default scene, or else the first. A file with no scenes gives all of its nodes.
Hierarchy read_hierarchy(const Document& document);

/// The node's EXT_mesh_gpu_instancing object, if it has one.
std::optional<Json> find_instancing(const Json& node);

}  // namespace cullis::scene::gltf
