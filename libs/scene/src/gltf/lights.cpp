#include "gltf/lights.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <limits>
#include <numbers>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

/// glTF sets no bound. This is far above the sun's 10^5 lux and any lamp's candelas, and keeps sums of light finite.
constexpr double max_intensity = 1e12;

/// Between these, a range's square and the inverse of that are ordinary floats.
constexpr double least_range = 1e-15;
constexpr double max_range = 1e15;

Light::Kind read_kind(const Json& light) {
    const std::string_view type = light.at("type").string();
    if (type == "directional") return Light::Kind::directional;
    if (type == "point") return Light::Kind::point;
    if (type == "spot") return Light::Kind::spot;
    light.refuse(quote(type) + " is not a light type");
}

glm::vec3 read_intensity(const Json& light) {
    const double intensity = std::max(light.number_or("intensity", 1), 0.0);
    return glm::clamp(intensity * light.vector_or("color", glm::dvec3(1)), 0.0, max_intensity);
}

/// Exporters write 0 for a light with no range.
float read_range(const Json& light) {
    const double range = light.number_or("range", 0);
    if (range <= 0 || range > max_range) return std::numeric_limits<float>::infinity();
    return static_cast<float>(std::max(range, least_range));
}

void read_cone(const Json& spot, Light& light) {
    const double outer_rad =
        std::clamp(spot.number_or("outerConeAngle", light.outer_cone_rad), 0.0, std::numbers::pi / 2);
    light.outer_cone_rad = static_cast<float>(outer_rad);
    light.inner_cone_rad = static_cast<float>(std::clamp(spot.number_or("innerConeAngle", 0), 0.0, outer_rad));
}

Light read_light(const Json& json) {
    Light light{.kind = read_kind(json), .intensity = read_intensity(json)};
    if (light.kind != Light::Kind::directional) light.range = read_range(json);
    if (const std::optional<Json> spot = json.find("spot"); spot && light.kind == Light::Kind::spot)
        read_cone(*spot, light);
    return light;
}

std::vector<Json> file_lights(const Document& document) {
    const std::optional<Json> extensions = document.find("extensions");
    const std::optional<Json> extension = extensions ? extensions->find(lights_extension) : std::nullopt;
    return extension ? extension->items_of("lights") : std::vector<Json>();
}

}  // namespace

std::vector<SceneLight> read_lights(const Document& document, const Hierarchy& hierarchy) {
    const Collection nodes = document.collection("nodes");
    if (std::ranges::none_of(hierarchy.contents, [](const NodeContent& content) { return content.light.has_value(); }))
        return {};

    const std::vector<Json> items = file_lights(document);
    std::vector<std::optional<Light>> parsed(items.size());
    std::vector<SceneLight> lights;
    for (uint32_t node = 0; node < hierarchy.contents.size(); ++node) {
        const NodeContent& content = hierarchy.contents[node];
        if (!content.light) continue;
        const size_t index = *content.light;
        if (index >= items.size()) nodes.refuse(content.file_node, "there is no light " + std::to_string(index));
        if (lights.size() == max_lights) nodes.refuse(content.file_node, past_limit(max_lights, "lights"));
        std::optional<Light>& light = parsed[index];
        if (!light) light = read_light(items[index]);
        lights.push_back({.node = node, .light = *light});
    }
    return lights;
}

}  // namespace cullis::scene::gltf
