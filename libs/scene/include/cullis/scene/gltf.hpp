#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

/// Told how many of the triangles to cook are done. Calls come from any thread, but one at a time.
using CookProgress = std::function<void(size_t done, size_t total)>;

struct ReadOptions {
    /// The name of one of the file's scenes, or else its index. The default is the file's own choice.
    std::optional<std::string> scene;
    CookProgress progress;
};

/// Reads a scene of a .gltf or .glb file and cooks its meshes. Throws an input error that names the file and the
/// element if the file is missing or damaged, or requires an extension that Cullis lacks.
Scene read_gltf(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace cullis::scene
