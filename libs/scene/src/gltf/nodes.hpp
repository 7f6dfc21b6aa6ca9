#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

inline constexpr std::string_view lights_extension = "KHR_lights_punctual";

/// What a node carries, as indices into the file's arrays.
struct NodeContent {
    uint32_t file_node = none;  ///< The node's own index in the file.
    uint32_t mesh = none;
    uint32_t skin = none;  ///< Only with a mesh.
    uint32_t camera = none;
    bool instanced = false;       ///< It has EXT_mesh_gpu_instancing.
    std::optional<size_t> light;  ///< Not yet checked, as lights are not in a top-level array.
};

/// The nodes of one scene, depth first.
struct Hierarchy {
    std::vector<Node> nodes;
    std::vector<NodeContent> contents;     ///< One for each of `nodes`.
    std::vector<uint32_t> node_from_file;  ///< For each node of the file, its index in `nodes` or `none`.
};

/// Reads one of the file's scenes, or with none all of its nodes. Trees outside the scene that hold joints of its skins
/// follow it, and carry nothing.
Hierarchy read_hierarchy(const Document& document, const std::optional<Json>& scene);

/// The node's EXT_mesh_gpu_instancing object, if it has one.
std::optional<Json> find_instancing(const Json& node);

}  // namespace cullis::scene::gltf
