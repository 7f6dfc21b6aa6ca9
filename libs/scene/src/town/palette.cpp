#include "town/palette.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <glm/gtc/color_space.hpp>
#include <string_view>
#include <utility>

namespace cullis::scene::town {
namespace {

struct Swatch {
    std::string_view name;
    std::array<uint32_t, 12> shades_srgb;  ///< As 0xRRGGBB, up to the first zero.
    float roughness = 0.9F;
};

/// In the order of `Paint`.
constexpr std::array swatches{
    Swatch{"plaster",
           {0xFAEBCB, 0xF7D58C, 0xF0B866, 0xF2B79A, 0xE08F6E, 0xFBF4E6, 0xC5D6B4, 0xB4CFDF, 0xF5CFC0, 0xFBE3A8,
            0xDB9272, 0xEBD9BC}},
    Swatch{"trim", {0xFCF8EE}},
    Swatch{"stone", {0xEBDAB8, 0xD2C2A6, 0xBDB2A2}},
    Swatch{"brick", {0xAE654C}},
    Swatch{"tile", {0xB26446, 0xBF7550, 0xA05840, 0x8A5242, 0xC4845E, 0xA66C52}},
    Swatch{"slate", {0x5E6672, 0x70727A}},
    Swatch{"copper", {0x6FB09C}, 0.6F},
    Swatch{"joinery", {0x3F7058, 0x46698C, 0x8C3E38, 0x6E4E38, 0x7FA39A}},
    Swatch{"glass", {0x3C5266}, 0.25F},
    Swatch{"iron", {0x2C3234}, 0.6F},
    Swatch{"gold", {0xF5C451}, 0.4F},
    Swatch{"timber", {0x75583F}},
    Swatch{"canvas", {0xC2413A, 0x2F7A5A, 0x35608F, 0xE3A533, 0x8A3448}},
    Swatch{"asphalt", {0x626367}},
    Swatch{"cobbles", {0x8E867C}},
    Swatch{"paving", {0xB9B0A1, 0xA89E90, 0xC9C2B5}},
    Swatch{"gravel", {0xD2C09C}},
    Swatch{"water", {0x3F7F96}, 0.3F},
    Swatch{"lawn", {0x769B4E, 0x6B9149}},
    Swatch{"foliage", {0x5E9142, 0x74A348, 0x4C7F40, 0x8CB050, 0x43713F}},
    Swatch{"blossom", {0xE0485A, 0xF08CAE, 0xF2C94C}},
    Swatch{"crop", {0x86A659, 0x789C56, 0x9CB264, 0xC9BD72, 0x6F9454, 0xB3B56A, 0x8FAB62}},
    Swatch{"distance", {0x8CA877, 0x86A58E, 0x9DB5B8}},
    Swatch{"lacquer", {0xB8322E, 0xEDEDE8, 0x2F5586, 0x33373C, 0xA9B0B6, 0x3F7563, 0xE5B640, 0x8FB8CC}, 0.35F},
    Swatch{"cloth", {0x39465E, 0xC04A40, 0xE8E0CE, 0x4F86B0, 0xDDA63E, 0x5C7D56, 0x8A5F86}},
    Swatch{"skin", {0xDDA886}},
};
static_assert(swatches.size() == std::to_underlying(Paint::skin) + 1);

/// Each paint's first material, and then the count of materials.
constexpr auto first_materials = [] {
    std::array<uint32_t, swatches.size() + 1> firsts{};
    for (size_t paint = 0; paint < swatches.size(); ++paint) {
        const auto& shades = swatches[paint].shades_srgb;
        firsts[paint + 1] = firsts[paint] + static_cast<uint32_t>(std::ranges::find(shades, 0U) - shades.begin());
    }
    return firsts;
}();

glm::vec3 linear_from_srgb(uint32_t srgb) {
    return glm::convertSRGBToLinear(glm::dvec3(srgb >> 16U, (srgb >> 8U) & 0xFFU, srgb & 0xFFU) / 255.0);
}

}  // namespace

std::vector<Material> make_materials() {
    std::vector<Material> materials;
    for (const Swatch& swatch : swatches) {
        for (size_t shade = 0; shade < swatch.shades_srgb.size() && swatch.shades_srgb[shade] != 0; ++shade) {
            materials.push_back({.name = std::format("{} {}", swatch.name, shade + 1),
                                 .base_colour = linear_from_srgb(swatch.shades_srgb[shade]),
                                 .metallic = 0,
                                 .roughness = swatch.roughness});
        }
    }
    return materials;
}

uint32_t shade_count(Paint paint) {
    return first_materials[std::to_underlying(paint) + 1] - material_of(paint);
}

uint32_t material_of(Paint paint, uint32_t shade) {
    return first_materials[std::to_underlying(paint)] + shade;
}

}  // namespace cullis::scene::town
