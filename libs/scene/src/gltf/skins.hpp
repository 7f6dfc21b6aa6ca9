#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/accessors.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

/// The skins that the hierarchy's nodes use. Each node's `skin` is made to name its place in the result.
std::vector<Skin> read_skins(const Document& document, const Accessors& accessors, Hierarchy& hierarchy);

}  // namespace cullis::scene::gltf
