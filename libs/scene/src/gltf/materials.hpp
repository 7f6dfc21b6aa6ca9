#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"
#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {

/// A material, and what the file says of it that Material has no place for.
struct FileMaterial {
    Material material;  ///< Its textures name the file's images.
    bool blended = false;
    Omissions omissions;
};

/// The file's materials in its order, then glTF's default material.
std::vector<FileMaterial> read_materials(const Document& document);

}  // namespace cullis::scene::gltf
