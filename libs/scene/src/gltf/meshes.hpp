#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cullis/scene/gltf.hpp"
#include "gltf/accessors.hpp"
#include "gltf/materials.hpp"
#include "gltf/omissions.hpp"
#include "gltf/primitives.hpp"

namespace cullis::scene::gltf {

/// A mesh before it is cooked.
struct FileMesh {
    std::string name;
    std::vector<FilePrimitive> primitives;  ///< Those that are drawn.
    Omissions omissions;
};

/// The file's meshes of the given indices. `materials` is what `read_materials` gave.
std::vector<FileMesh> read_meshes(const Document& document, std::span<const uint32_t> indices,
                                  const Accessors& accessors, std::span<const FileMaterial> materials);

std::vector<Mesh> cook_meshes(std::span<const FileMesh> meshes, const CookProgress& progress);

}  // namespace cullis::scene::gltf
