#include "gltf/materials.hpp"

#include <algorithm>
#include <array>

#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// glTF allows an emissive factor of 1, but exporters write more and viewers show it. This keeps the light finite.
constexpr double max_emissive = 1e6;

float unit_factor(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

template <size_t Length>
glm::vec3 read_colour(const Json& json, double max) {
    std::array<double, Length> values{};
    json.read_numbers(values);
    return glm::clamp(glm::dvec3(values[0], values[1], values[2]), 0.0, max);
}

bool has_texture(const Json& object) {
    return std::ranges::any_of(object.members(), [](const auto& member) { return member.first.ends_with("Texture"); });
}

bool is_textured(const Json& material) {
    const std::optional<Json> core = material.find("pbrMetallicRoughness");
    if (has_texture(material) || (core && has_texture(*core))) return true;
    const std::optional<Json> extensions = material.find("extensions");
    return extensions && std::ranges::any_of(extensions->members(), [](const auto& extension) {
               return extension.first.starts_with("KHR_materials_") && has_texture(extension.second);
           });
}

bool is_blended(const Json& material) {
    const std::string_view mode = material.string_or("alphaMode", "OPAQUE");
    if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND") material.refuse(quote(mode) + " is not an alpha mode");
    return mode == "BLEND";
}

Material read_factors(const Json& json) {
    Material material{.name = std::string(json.string_or("name", "")),
                      .double_sided = json.boolean_or("doubleSided", false)};
    if (const std::optional<Json> colour = json.find("emissiveFactor"))
        material.emissive = read_colour<3>(*colour, max_emissive);
    if (const std::optional<Json> core = json.find("pbrMetallicRoughness")) {
        if (const std::optional<Json> colour = core->find("baseColorFactor"))
            material.base_colour = read_colour<4>(*colour, 1);
        material.metallic = unit_factor(core->number_or("metallicFactor", 1));
        material.roughness = unit_factor(core->number_or("roughnessFactor", 1));
    }
    return material;
}

}  // namespace

std::vector<FileMaterial> read_materials(const Collection& materials) {
    std::vector<FileMaterial> result(materials.size() + 1);
    parallel_for(materials.size(), [&](size_t i) {
        const Json json = materials.parse(i);
        result[i] = {.material = read_factors(json), .blended = is_blended(json), .textured = is_textured(json)};
    });
    return result;
}

}  // namespace cullis::scene::gltf
