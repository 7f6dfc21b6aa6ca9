#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

/// A camera for each node that has one, named by the camera or else by the node.
std::vector<SceneCamera> read_cameras(const Document& document, const Hierarchy& hierarchy);

}  // namespace cullis::scene::gltf
