#pragma once

#include <cstdint>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/json.hpp"
#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {

/// A material, and what the file says of it that Material has no place for.
struct FileMaterial {
    Material material;  ///< Its textures name the file's images.
    std::vector<uint32_t>
        uv_sets;  ///< The file's, of which there are at most two. Its textures name their places here.
    Omissions omissions;
};

/// The file's materials in its order, then glTF's default material.
std::vector<FileMaterial> read_materials(const Document& document);

}  // namespace cullis::scene::gltf
