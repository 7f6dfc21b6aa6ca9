#pragma once

#include <cstddef>
#include <string>

namespace cullis::scene::gltf {

/// What the scene holds that is not drawn.
struct Omissions {
    size_t lines = 0;   ///< Primitives.
    size_t points = 0;  ///< Primitives.
    size_t cameras = 0;

    // Textures that give way to their materials' factors.
    bool basis_textures = false;
    bool other_image_formats = false;
    bool third_uv_sets = false;

    void include(const Omissions& other);

    /// One line, or nothing if nothing is omitted.
    std::string describe() const;
};

}  // namespace cullis::scene::gltf
