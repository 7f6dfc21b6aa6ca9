#pragma once

#include <array>
#include <optional>

#include "cullis/scene/material.hpp"
#include "gltf/json.hpp"
#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {

/// One of the places where a material may have a texture.
using TextureRole = std::optional<Texture> Material::*;

/// Those that matter most to a surface's look come first.
inline constexpr auto texture_roles = std::to_array<TextureRole>({
    &Material::base_colour_texture,
    &Material::metallic_roughness_texture,
    &Material::normal_texture,
    &Material::occlusion_texture,
    &Material::emissive_texture,
    &Material::transmission_texture,
});

inline bool is_srgb(const Material& material, TextureRole role) {
    return role == &Material::base_colour_texture || role == &Material::emissive_texture ||
           (role == &Material::metallic_roughness_texture && material.specular);
}

/// The texture that a material's reference names, whose `image` and `uv_set` are the file's. If it cannot be drawn
/// there is none, and `omissions` says why.
std::optional<Texture> read_texture(const Document& document, const Json& reference, Omissions& omissions);

}  // namespace cullis::scene::gltf
