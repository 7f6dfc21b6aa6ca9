#pragma once

#include <vector>

#include "cullis/scene/scene.hpp"
#include "gltf/meshes.hpp"

namespace cullis::scene::gltf {

/// Keeps only the first of meshes whose primitives have the same materials, vertices, triangles and deformation,
/// wherever and in whatever types the file stores them. The scene's instances, which name `meshes`, are renumbered, and
/// those whose mesh had another name get it as their `mesh_name`.
void share_identical_meshes(std::vector<FileMesh>& meshes, Scene& scene);

}  // namespace cullis::scene::gltf
