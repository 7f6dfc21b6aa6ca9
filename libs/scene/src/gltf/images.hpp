#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cullis/scene/material.hpp"
#include "gltf/buffers.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// Decodes, on all cores, the file's images that the materials' textures name, and makes each texture name its place
/// in the result instead. An image that is used both as colour and as data has two places.
std::vector<Image> read_images(const Document& document, const Buffers& buffers, const std::filesystem::path& folder,
                               std::span<Material> materials);

}  // namespace cullis::scene::gltf
