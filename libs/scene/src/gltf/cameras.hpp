#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"
#include "gltf/nodes.hpp"
#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {

/// A camera for each node that has one, named by the camera or else by the node. One through which nothing could be
/// seen is only counted in `omissions`, as it does not stop the file in other viewers.
std::vector<SceneCamera> read_cameras(const Document& document, const Hierarchy& hierarchy, Omissions& omissions);

}  // namespace cullis::scene::gltf
