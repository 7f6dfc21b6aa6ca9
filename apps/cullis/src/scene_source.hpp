#pragma once

#include <optional>
#include <string>

#include "cullis/scene/gltf.hpp"
#include "options.hpp"

namespace cullis::app {

/// The built-in scene of that name, or else a scene of the glTF file at that path. Progress goes to the console,
/// unless `on_progress` takes it.
scene::Scene load_scene(const std::string& name, const std::optional<std::string>& file_scene, bool crowd,
                        scene::CookProgress on_progress = {});

/// For each instance, whether `--hide` or `--only` leaves it out; or nothing, if neither is given.
std::vector<bool> hidden_instances(const scene::Scene& scene, const PlayOptions& options);

/// Counted over all instances.
struct PlacedCounts {
    uint64_t meshlets = 0;
    uint64_t triangles = 0;
};

PlacedCounts count_placed(const scene::Scene& scene);

void say_warnings(const scene::Scene& scene);

}  // namespace cullis::app
