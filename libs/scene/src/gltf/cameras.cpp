#include "gltf/cameras.hpp"

#include <algorithm>
#include <cmath>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

/// For a perspective camera whose near distance is missing or not positive. Reversed depth loses nothing to it.
constexpr double fallback_near = 1e-4;

/// The file's aspect ratio and width are passed over, as the image sets those; so is a perspective far plane.
std::optional<Lens> read_lens(const Json& camera) {
    const std::string_view type =
        camera.string_or("type", camera.find("orthographic") ? "orthographic" : "perspective");
    if (type != "perspective" && type != "orthographic") camera.refuse(quote(type) + " is not a camera type");
    const std::optional<Json> numbers = camera.find(type);
    if (!numbers) return {};
    Lens lens{.near = std::max(numbers->number_or("znear", 0), 0.0)};
    if (type == "perspective") {
        lens.vertical_fov_rad = numbers->number_or("yfov", 0);
        if (lens.near == 0) lens.near = fallback_near;
    } else {
        lens.kind = Lens::Kind::orthographic;
        lens.height = 2 * std::abs(numbers->number_or("ymag", 0));
        lens.far = numbers->number_or("zfar", lens.far);
    }
    try {
        lens.validate();
        return lens;
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

std::vector<SceneCamera> read_cameras(const Document& document, const Hierarchy& hierarchy, Omissions& omissions) {
    const Collection items = document.collection("cameras");
    std::vector<std::optional<Json>> parsed(items.size());
    std::vector<SceneCamera> cameras;
    for (uint32_t node = 0; node < hierarchy.nodes.size(); ++node) {
        const uint32_t index = hierarchy.contents[node].camera;
        if (index == none) continue;
        std::optional<Json>& json = parsed[index];
        if (!json) json = items.parse(index);
        const std::string name(shortened(json->string_or("name", ""), max_camera_name_bytes));
        if (const std::optional<Lens> lens = read_lens(*json)) {
            cameras.push_back({.name = name.empty() ? hierarchy.nodes[node].name : name, .node = node, .lens = *lens});
        } else {
            ++omissions.cameras;
        }
    }
    return cameras;
}

}  // namespace cullis::scene::gltf
