#pragma once

#include <cstddef>
#include <string>

namespace cullis::scene::gltf {

/// What the scene's meshes hold that is not drawn.
struct Omissions {
    // Primitives that are left out.
    size_t blended = 0;
    size_t lines = 0;
    size_t points = 0;

    // What is ignored of the primitives that are drawn.
    bool other_image_formats = false;
    bool higher_uv_sets = false;
    bool texture_transforms = false;
    bool extension_textures = false;
    bool vertex_colours = false;
    bool skins = false;
    bool morph_targets = false;

    void include(const Omissions& other);

    /// One line, or nothing if nothing is omitted.
    std::string describe() const;
};

}  // namespace cullis::scene::gltf
