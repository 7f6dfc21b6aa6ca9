#pragma once

#include <string>

#include "cullis/scene/scene.hpp"

namespace cullis::app {

/// The built-in scene of that name, or else the glTF file at that path.
scene::Scene load_scene(const std::string& name);

void say_warnings(const scene::Scene& scene);

}  // namespace cullis::app
