#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/accessors.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// Every animation of the file, so that each keeps its index, with the channels that move a node of the scene.
/// `node_from_file` is the hierarchy's, and `morphs` the scene's.
std::vector<Animation> read_animations(const Document& document, const Accessors& accessors,
                                       std::span<const uint32_t> node_from_file, std::span<const Morph> morphs);

}  // namespace cullis::scene::gltf
