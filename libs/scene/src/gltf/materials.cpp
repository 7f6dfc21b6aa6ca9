#include "gltf/materials.hpp"

#include <algorithm>
#include <array>

#include "gltf/refuse.hpp"
#include "gltf/textures.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// glTF allows an emissive factor of 1, but exporters write more and viewers show it. This keeps the light finite.
constexpr double max_emissive = 1e6;

/// Far past what tilts every normal flat on its side, and far from overflow when it is squared.
constexpr double max_normal_scale = 1e6;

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

bool has_extension_texture(const Json& material) {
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
    if (const std::optional<Json> normal = json.find("normalTexture")) {
        material.normal_scale =
            static_cast<float>(std::clamp(normal->number_or("scale", 1), -max_normal_scale, max_normal_scale));
    }
    if (const std::optional<Json> occlusion = json.find("occlusionTexture"))
        material.occlusion_strength = unit_factor(occlusion->number_or("strength", 1));
    return material;
}

FileMaterial read_material(const Document& document, const Json& json) {
    FileMaterial result{.material = read_factors(json),
                        .blended = is_blended(json),
                        .omissions = {.extension_textures = has_extension_texture(json)}};
    for (const TextureRole& role : texture_roles) {
        const std::optional<Json> owner = role.in_pbr_object ? json.find("pbrMetallicRoughness") : json;
        if (const std::optional<Json> reference = owner ? owner->find(role.key) : std::nullopt)
            result.material.*role.texture = read_texture(document, *reference, result.omissions);
    }
    return result;
}

}  // namespace

std::vector<FileMaterial> read_materials(const Document& document) {
    const Collection items = document.collection("materials");
    std::vector<FileMaterial> result(items.size() + 1);
    parallel_for(items.size(), [&](size_t i) { result[i] = read_material(document, items.parse(i)); });
    return result;
}

}  // namespace cullis::scene::gltf
