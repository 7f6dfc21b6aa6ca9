#include "gltf/materials.hpp"

#include <algorithm>
#include <utility>

#include "gltf/refuse.hpp"
#include "gltf/textures.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// An emissive factor times its strength has no bound in glTF. This keeps the light finite.
constexpr double max_emissive = 1e6;

/// Far past what tilts every normal flat on its side, and far from overflow when it is squared.
constexpr double max_normal_scale = 1e6;

float unit_factor(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

AlphaMode read_alpha_mode(const Json& material) {
    const std::string_view mode = material.string_or("alphaMode", "OPAQUE");
    if (mode == "OPAQUE") return AlphaMode::opaque;
    if (mode == "MASK") return AlphaMode::mask;
    if (mode == "BLEND") return AlphaMode::blend;
    material.refuse(quote(mode) + " is not an alpha mode");
}

/// Gives the UV sets of the textures the two places that a vertex has. Textures on any further set are dropped.
void place_uv_sets(FileMaterial& result) {
    std::vector<uint32_t>& sets = result.uv_sets;
    for (const TextureRole role : texture_roles) {
        std::optional<Texture>& texture = result.material.*role;
        if (!texture) continue;
        const size_t place = std::ranges::find(sets, texture->uv_set) - sets.begin();
        if (place == Texturing().uvs.size()) {
            result.omissions.third_uv_sets = true;
            texture.reset();
            continue;
        }
        if (place == sets.size()) sets.push_back(texture->uv_set);
        texture->uv_set = static_cast<uint32_t>(place);
    }
}

class MaterialReader {
public:
    explicit MaterialReader(const Document& document) : document_(&document) {}

    FileMaterial read(const Json& json) && {
        material_.name = json.string_or("name", "");
        material_.double_sided = json.boolean_or("doubleSided", false);
        material_.alpha_mode = read_alpha_mode(json);
        // Any cutoff above 1 hides all.
        material_.alpha_cutoff = static_cast<float>(std::clamp(json.number_or("alphaCutoff", 0.5), 0.0, 2.0));
        material_.unlit = json.find_extension("KHR_materials_unlit").has_value();
        const std::optional<Json> glossy = json.find_extension("KHR_materials_pbrSpecularGlossiness");
        if (glossy && !material_.unlit) {
            read_specular_glossiness(*glossy);
        } else if (const std::optional<Json> core = json.find("pbrMetallicRoughness")) {
            read_base(*core, "baseColorFactor", "baseColorTexture");
            if (!material_.unlit) read_metallic_roughness(*core);
        }
        if (!material_.unlit) {
            read_relief(json);
            read_emission(json);
            read_transmission(json);
        }
        FileMaterial result{.material = std::move(material_), .omissions = omissions_};
        place_uv_sets(result);
        return result;
    }

private:
    std::optional<Texture> texture(const Json& owner, std::string_view key) {
        const std::optional<Json> reference = owner.find(key);
        return reference ? read_texture(*document_, *reference, omissions_) : std::nullopt;
    }

    void read_base(const Json& json, std::string_view factor_key, std::string_view texture_key) {
        const glm::vec4 colour = glm::clamp(json.vector_or(factor_key, glm::dvec4(1)), 0.0, 1.0);
        material_.base_colour = colour;
        material_.alpha = colour.a;
        material_.base_colour_texture = texture(json, texture_key);
    }

    void read_metallic_roughness(const Json& json) {
        material_.metallic = unit_factor(json.number_or("metallicFactor", 1));
        material_.roughness = unit_factor(json.number_or("roughnessFactor", 1));
        material_.metallic_roughness_texture = texture(json, "metallicRoughnessTexture");
    }

    void read_specular_glossiness(const Json& json) {
        read_base(json, "diffuseFactor", "diffuseTexture");
        material_.metallic = 0;
        material_.specular = glm::clamp(json.vector_or("specularFactor", glm::dvec3(1)), 0.0, 1.0);
        material_.roughness = 1 - unit_factor(json.number_or("glossinessFactor", 1));
        material_.metallic_roughness_texture = texture(json, "specularGlossinessTexture");
    }

    void read_relief(const Json& json) {
        material_.normal_texture = texture(json, "normalTexture");
        material_.occlusion_texture = texture(json, "occlusionTexture");
        if (const std::optional<Json> normal = json.find("normalTexture")) {
            material_.normal_scale =
                static_cast<float>(std::clamp(normal->number_or("scale", 1), -max_normal_scale, max_normal_scale));
        }
        if (const std::optional<Json> occlusion = json.find("occlusionTexture"))
            material_.occlusion_strength = unit_factor(occlusion->number_or("strength", 1));
    }

    void read_emission(const Json& json) {
        const std::optional<Json> extension = json.find_extension("KHR_materials_emissive_strength");
        const double strength = extension ? extension->number_or("emissiveStrength", 1) : 1;
        const glm::dvec3 factor = glm::max(json.vector_or("emissiveFactor", glm::dvec3(0)), 0.0);
        material_.emissive = glm::clamp(strength * factor, 0.0, max_emissive);
        material_.emissive_texture = texture(json, "emissiveTexture");
    }

    void read_transmission(const Json& json) {
        const std::optional<Json> extension = json.find_extension("KHR_materials_transmission");
        if (!extension) return;
        material_.transmission = unit_factor(extension->number_or("transmissionFactor", 0));
        if (material_.transmission > 0) material_.transmission_texture = texture(*extension, "transmissionTexture");
    }

    const Document* document_;
    Material material_;
    Omissions omissions_;
};

}  // namespace

std::vector<FileMaterial> read_materials(const Document& document) {
    const Collection items = document.collection("materials");
    std::vector<FileMaterial> result(items.size() + 1);
    parallel_for(items.size(), [&](size_t i) { result[i] = MaterialReader(document).read(items.parse(i)); });
    return result;
}

}  // namespace cullis::scene::gltf
