#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

/// Told how many of the triangles to cook are done. Calls come from any thread, but one at a time.
using CookProgress = std::function<void(size_t done, size_t total)>;

/// Reads a .gltf or .glb file's default scene and cooks its meshes. Throws an input error that names the file and the
/// element if the file is missing or damaged, or requires an extension that Cullis lacks.
Scene read_gltf(const std::filesystem::path& path, const CookProgress& progress = {});

}  // namespace cullis::scene
