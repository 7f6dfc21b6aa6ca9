#pragma once

#include <optional>
#include <string_view>

namespace cullis::scene::gltf {

/// The parts of a .gltf or .glb file.
struct Container {
    std::string_view json;
    std::optional<std::string_view> binary;
};

/// Tells the two kinds of file apart by their content. The result points into `file`.
Container open_container(std::string_view file);

}  // namespace cullis::scene::gltf
