#include "gltf/support.hpp"

#include <algorithm>
#include <array>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

constexpr auto implemented = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
});

/// An extension is named VENDOR_scope_feature. Those of these scopes only refine how a surface looks.
constexpr auto cosmetic_scopes = std::to_array<std::string_view>({"materials_", "texture_", "packing_"});

bool can_open_with(std::string_view extension) {
    const std::string_view scoped = extension.substr(extension.find('_') + 1);
    return std::ranges::contains(implemented, extension) ||
           std::ranges::any_of(cosmetic_scopes, [&](std::string_view scope) { return scoped.starts_with(scope); });
}

}  // namespace

void require_support(const Document& document) {
    const std::optional<Json> asset = document.find("asset");
    if (!asset) refuse("not a glTF file: the JSON lacks \"asset\"");
    const std::string_view version = asset->at("version").string();
    if (version != "2" && !version.starts_with("2.")) asset->refuse("the version is " + quote(version) + ", not 2");
    if (const std::string_view least = asset->string_or("minVersion", "2.0"); least != "2.0" && least != "2")
        asset->refuse("the file needs a reader of version " + quote(least) + ", not 2.0");

    const Collection required = document.collection("extensionsRequired");
    for (size_t i = 0; i < required.size(); ++i) {
        const Json name = required.parse(i);
        if (!can_open_with(name.string())) name.refuse("the extension " + quote(name.string()) + " is not supported");
    }
}

}  // namespace cullis::scene::gltf
