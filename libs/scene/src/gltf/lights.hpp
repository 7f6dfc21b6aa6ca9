#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"
#include "gltf/nodes.hpp"

namespace cullis::scene::gltf {

/// A light for each node that has one of KHR_lights_punctual, in the order of the nodes. No other light is read.
std::vector<SceneLight> read_lights(const Document& document, const Hierarchy& hierarchy);

}  // namespace cullis::scene::gltf
