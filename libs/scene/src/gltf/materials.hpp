#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// A material, and what the file says of it that Material has no place for.
struct FileMaterial {
    Material material;
    bool blended = false;
    bool textured = false;
};

/// The file's materials in its order, then glTF's default material.
std::vector<FileMaterial> read_materials(const Collection& materials);

}  // namespace cullis::scene::gltf
