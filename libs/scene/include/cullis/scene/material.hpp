#pragma once

#include <array>
#include <cstdint>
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
};

}  // namespace cullis::scene
