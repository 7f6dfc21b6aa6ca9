#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gltf/json.hpp"

namespace cullis::scene::gltf {

struct SceneChoice {
    std::vector<std::string> names;  ///< Of all of the file's scenes.
    std::optional<Json> scene;       ///< None if the file has none.
};

/// The first scene of the wanted name, or else the one of that index. By default, the file's choice, or else its first.
SceneChoice choose_scene(const Document& document, const std::optional<std::string>& wanted);

}  // namespace cullis::scene::gltf
