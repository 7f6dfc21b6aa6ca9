#include "gltf/cameras.hpp"

#include <cmath>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

/// The file's aspect ratio and width are passed over, as the image sets those; so is a perspective far plane.
Lens read_lens(const Json& camera) {
    const std::string_view type = camera.at("type").string();
    if (type != "perspective" && type != "orthographic") camera.refuse(quote(type) + " is not a camera type");
    const Json numbers = camera.at(type);
    Lens lens{.near = numbers.at("znear").number()};
    if (type == "perspective") {
        lens.vertical_fov_rad = numbers.at("yfov").number();
    } else {
        lens.kind = Lens::Kind::orthographic;
        lens.height = 2 * std::abs(numbers.at("ymag").number());
        lens.far = numbers.at("zfar").number();
    }
    try {
        lens.validate();
    } catch (const Error& error) {
        numbers.refuse(error.what());
    }
    return lens;
}

}  // namespace

std::vector<SceneCamera> read_cameras(const Document& document, const Hierarchy& hierarchy) {
    const Collection items = document.collection("cameras");
    std::vector<std::optional<Json>> parsed(items.size());
    std::vector<SceneCamera> cameras;
    for (uint32_t node = 0; node < hierarchy.nodes.size(); ++node) {
        const uint32_t index = hierarchy.contents[node].camera;
        if (index == none) continue;
        std::optional<Json>& json = parsed[index];
        if (!json) json = items.parse(index);
        const std::string_view name = json->string_or("name", "");
        cameras.push_back({.name = name.empty() ? hierarchy.nodes[node].name : std::string(name),
                           .node = node,
                           .lens = read_lens(*json)});
    }
    return cameras;
}

}  // namespace cullis::scene::gltf
