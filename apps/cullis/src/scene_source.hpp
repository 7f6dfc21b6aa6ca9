#pragma once

#include <optional>
#include <string>

#include "cullis/scene/scene.hpp"

namespace cullis::app {

/// The built-in scene of that name, or else a scene of the glTF file at that path.
scene::Scene load_scene(const std::string& name, const std::optional<std::string>& file_scene);

void say_warnings(const scene::Scene& scene);

}  // namespace cullis::app
