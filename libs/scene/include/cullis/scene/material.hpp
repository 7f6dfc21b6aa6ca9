#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace cullis::scene {

inline constexpr uint32_t max_image_side = 16384;

struct Image {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    /// Whether red, green and blue are sRGB-encoded, as in base colour and emissive textures, or linear.
    bool is_srgb = false;
    /// Red, green, blue and alpha, top row first.
    std::vector<std::array<uint8_t, 4>> texels;
};

struct Sampler {
    enum class Filter : uint8_t { nearest, linear };
    enum class Mipmaps : uint8_t { none, nearest, linear };
    enum class Wrap : uint8_t { repeat, mirror, clamp };

    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    Mipmaps mipmaps = Mipmaps::linear;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;

    bool operator==(const Sampler&) const = default;
};

struct Texture {
    uint32_t image = 0;   ///< An index into the scene's images.
    uint32_t uv_set = 0;  ///< 0 or 1.
    Sampler sampler{};
    glm::mat3x2 image_from_uv{1};  ///< Takes (u, v, 1) to the place in the image.
};

enum class AlphaMode : uint8_t {
    opaque,  ///< Alpha is ignored.
    mask,    ///< The surface is solid where alpha is at least the cutoff, and absent elsewhere.
    blend,   ///< Alpha is the share of a sample that the surface covers.
};

/// glTF's metallic-roughness material, with its defaults. Factors are in linear light, and textures multiply them.
struct Material {
    std::string name;
    glm::vec3 base_colour{1};
    float metallic = 1;
    float roughness = 1;
    glm::vec3 emissive{0};
    bool double_sided = false;

    std::optional<Texture> base_colour_texture;
    std::optional<Texture> metallic_roughness_texture;  ///< Roughness in green, metallic in blue.
    std::optional<Texture> normal_texture;
    std::optional<Texture> occlusion_texture;  ///< In red.
    std::optional<Texture> emissive_texture;
    float normal_scale = 1;
    float occlusion_strength = 1;

    /// The base colour's. Its texture's alpha and the vertices' multiply it.
    float alpha = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    /// The share of the light that is not reflected which passes through. Above 0, the material is blended.
    float transmission = 0;
    std::optional<Texture> transmission_texture;  ///< In red.

    /// Shows the base colour as it is, with no light and no tonemapping.
    bool unlit = false;
    /// If given, the material is specular-glossiness. The base colour is then the diffuse one, `roughness` is 1 less
    /// the glossiness, and `metallic_roughness_texture` is an sRGB image of specular colour, with glossiness in alpha.
    std::optional<glm::vec3> specular;

    bool is_blended() const { return alpha_mode == AlphaMode::blend || transmission > 0; }
};

}  // namespace cullis::scene
