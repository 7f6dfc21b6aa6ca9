#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "cullis/scene/material.hpp"
#include "gltf/json.hpp"
#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {

/// One of the five places where a material may have a texture.
struct TextureRole {
    std::optional<Texture> Material::* texture;
    std::string_view key;
    bool in_pbr_object = false;  ///< The key is in "pbrMetallicRoughness", not in the material itself.
    bool is_srgb = false;
};

inline constexpr auto texture_roles = std::to_array<TextureRole>({
    {.texture = &Material::base_colour_texture, .key = "baseColorTexture", .in_pbr_object = true, .is_srgb = true},
    {.texture = &Material::metallic_roughness_texture, .key = "metallicRoughnessTexture", .in_pbr_object = true},
    {.texture = &Material::normal_texture, .key = "normalTexture"},
    {.texture = &Material::occlusion_texture, .key = "occlusionTexture"},
    {.texture = &Material::emissive_texture, .key = "emissiveTexture", .is_srgb = true},
});

/// The texture that a material's reference names, whose `image` is an index into the file's images. If it cannot be
/// drawn there is none, and `omissions` says why.
std::optional<Texture> read_texture(const Document& document, const Json& reference, Omissions& omissions);

}  // namespace cullis::scene::gltf
