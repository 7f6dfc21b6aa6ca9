#pragma once

#include <optional>
#include <string>

#include "cullis/scene/scene.hpp"
#include "options.hpp"

namespace cullis::app {

/// The built-in scene of that name, or else a scene of the glTF file at that path.
scene::Scene load_scene(const std::string& name, const std::optional<std::string>& file_scene, bool crowd);

/// For each instance, whether `--hide` or `--only` leaves it out; or nothing, if neither is given.
std::vector<bool> hidden_instances(const scene::Scene& scene, const PlayOptions& options);

void say_warnings(const scene::Scene& scene);

}  // namespace cullis::app
