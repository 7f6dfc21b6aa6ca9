#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cullis/scene/gltf.hpp"
#include "gltf/attributes.hpp"
#include "gltf/instances.hpp"
#include "gltf/materials.hpp"
#include "gltf/omissions.hpp"
#include "gltf/primitives.hpp"

namespace cullis::scene::gltf {

/// A mesh before it is cooked.
struct FileMesh {
    std::string name;
    std::vector<FilePrimitive> primitives;  ///< Those that are drawn.
    std::vector<float> weights;             ///< One for each morph target: its default.
    Omissions omissions;
};

/// A mesh for each use. `materials` is what `read_materials` gave. The compressed data that they need is decoded.
std::vector<FileMesh> read_meshes(const Document& document, std::span<const MeshUse> uses,
                                  const GeometrySources& sources, std::span<const FileMaterial> materials);

std::vector<Mesh> cook_meshes(std::span<const FileMesh> meshes, const CookProgress& progress);

}  // namespace cullis::scene::gltf
