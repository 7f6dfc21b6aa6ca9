#pragma once

#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/meshes.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

/// Replaces as many of `weights` as a mesh or a node gives. Viewers take a list that is too long or too short.
void read_weights(const Json& owner, std::span<float> weights);

/// The weights of each node whose mesh has morph targets: its own, or else the mesh's. The instances name `meshes`.
std::vector<Morph> read_morphs(const Document& document, std::span<const NodeContent> nodes,
                               std::span<const Instance> instances, std::span<const FileMesh> meshes);

}  // namespace cullis::scene::gltf
