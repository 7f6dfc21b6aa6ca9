#include "reference/stage.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "reference/lettering.hpp"
#include "reference/paint.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

template <typename Item>
uint32_t append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<uint32_t>(items.size() - 1);
}

Material wall_material(std::string name) {
    return {.name = std::move(name), .base_colour = {0.045F, 0.05F, 0.065F}, .metallic = 0};
}

}  // namespace

Stage::Stage(std::string name) {
    add_node(std::move(name), {}, none);
}

Texture Stage::add_image(Image image, const Sampler& sampler) {
    return {.image = append(scene_.images, std::move(image)), .sampler = sampler};
}

uint32_t Stage::add_material(Material material) {
    return append(scene_.materials, std::move(material));
}

uint32_t Stage::add_mesh(Mesh mesh) {
    return append(scene_.meshes, std::move(mesh));
}

uint32_t Stage::add_mesh(std::string name, Primitive primitive, uint32_t material) {
    primitive.material = material;
    Mesh mesh = cook({&primitive, 1});
    mesh.name = std::move(name);
    return add_mesh(std::move(mesh));
}

uint32_t Stage::add_node(std::string name, const Trs& parent_from_node, uint32_t parent) {
    return append(scene_.nodes, {.name = std::move(name), .parent = parent, .parent_from_node = parent_from_node});
}

uint32_t Stage::put(std::string name, uint32_t mesh, const Trs& parent_from_node, uint32_t material, uint32_t parent) {
    const uint32_t node = add_node(std::move(name), parent_from_node, parent);
    scene_.instances.push_back({.node = node, .mesh = mesh, .material = material});
    return node;
}

uint32_t Stage::put(Primitive primitive, Material material, const Trs& parent_from_node, uint32_t parent) {
    const std::string name = material.name;
    const uint32_t mesh = add_mesh(name, std::move(primitive), add_material(std::move(material)));
    return put(name, mesh, parent_from_node, none, parent);
}

void Stage::caption(const std::string& text, const glm::dvec2& centre) {
    constexpr float dot_m = 0.1F;  // Two pixels at 320 by 180.
    const glm::uvec2 dots = size_in_dots(text) + 2U;
    const Image image = paint_colour(text, dots, [&](glm::vec2 uv) {
        return glm::vec3(is_inked(text, (uv - 0.5F) * glm::vec2(dots)) ? 0.85F : 0.0F);
    });
    Material material = wall_material(text);
    material.emissive = glm::vec3(1);
    material.emissive_texture = add_image(image, {.magnify = Sampler::Filter::nearest});
    put(panel(dot_m * glm::vec2(dots)), std::move(material), {.translation = {centre, 0}});
}

void Stage::look(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens) {
    const Camera camera = look_at(eye, target, {0, 1, 0});
    const uint32_t node = add_node("camera", {.translation = eye, .rotation = glm::quat_cast(camera.world_from_view)});
    scene_.cameras.push_back({.name = "camera", .node = node, .lens = lens});
}

void Stage::face_board(Lens::Kind kind) {
    constexpr double distance_m = 30;
    put(panel({3 * board_width_m, 3 * board_height_m}), wall_material("wall"), {.translation = {0, 0, -1.5}});
    look({0, 0, distance_m}, {0, 0, 0},
         {.kind = kind,
          .vertical_fov_rad = 2 * std::atan(board_height_m / (2 * distance_m)),
          .height = board_height_m,
          .far = 2 * distance_m});
}

Material matt(std::string name, const Texture& texture) {
    return {.name = std::move(name), .metallic = 0, .base_colour_texture = texture};
}

}  // namespace cullis::scene::reference
