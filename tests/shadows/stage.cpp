#include "stage.hpp"

#include <glm/gtc/quaternion.hpp>
#include <utility>

namespace cullis::testing {
namespace {

using namespace scene;

constexpr uint32_t plain = 0;
constexpr uint32_t lattice = 1;
constexpr glm::dvec3 to_sun{0.48, 0.8, 0.36};

glm::dquat turned(double angle_rad, const glm::dvec3& axis = {0, 1, 0}) {
    return glm::angleAxis(angle_rad, glm::normalize(axis));
}

/// A place above the camera, whose shadow falls on the ground at (x, z).
glm::dvec3 over(double x, double z) {
    return glm::dvec3(x, 0, z) + 30.0 * to_sun;
}

void add_quad(Primitive& primitive, const glm::vec3& corner, const glm::vec3& u, const glm::vec3& v) {
    const auto first = static_cast<uint32_t>(primitive.vertices.size());
    for (const glm::vec3& position : {corner, corner + u, corner + u + v, corner + v})
        primitive.vertices.push_back({position});
    for (const uint32_t index : {0, 1, 2, 0, 2, 3}) primitive.indices.push_back(first + index);
}

void add_box(Primitive& primitive, const glm::vec3& corner, const glm::vec3& size) {
    const glm::mat3 edges{size.x, 0, 0, 0, size.y, 0, 0, 0, size.z};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 u = edges[(axis + 1) % 3];
        const glm::vec3 v = edges[(axis + 2) % 3];
        add_quad(primitive, corner, v, u);
        add_quad(primitive, corner + edges[axis], u, v);
    }
}

/// From -1 to 1 in x and z, facing up, with two repeats of a texture each way.
Primitive sheet(uint32_t material) {
    Primitive primitive{.material = material};
    add_quad(primitive, {-1, 0, -1}, {0, 0, 2}, {2, 0, 0});
    for (const Vertex& vertex : primitive.vertices)
        primitive.texturing.push_back({.uvs = {glm::vec2(vertex.position.x, vertex.position.z) + 1.0F}});
    return primitive;
}

/// An L, which differs from its mirror image.
Primitive bracket() {
    Primitive primitive{.material = plain};
    add_box(primitive, {-1.5, 0, -1.5}, {1, 1, 3});
    add_box(primitive, {-0.5, 0, 0.5}, {1.5, 2, 1});
    return primitive;
}

/// Runs along x from -2 to 2, and passes from joint 0 to joint 1 on the way.
Primitive ribbon() {
    Primitive primitive{.material = plain};
    for (const float x : {-2.0F, -1.0F, 0.0F, 1.0F}) add_quad(primitive, {x, 0, -0.7}, {0, 0, 1.4}, {1, 0, 0});
    Deformation& deformation = primitive.deformation;
    deformation.starts.emplace_back();
    for (const Vertex& vertex : primitive.vertices) {
        const float share = 0.5F + vertex.position.x / 4;
        deformation.influences.insert(deformation.influences.end(), {{0, 1 - share}, {1, share}});
        deformation.starts.push_back({.influence = static_cast<uint32_t>(deformation.influences.size())});
    }
    return primitive;
}

void add_materials(Scene& scene) {
    constexpr std::array<uint8_t, 4> solid{255, 255, 255, 255};
    constexpr std::array<uint8_t, 4> hole{255, 255, 255, 40};
    scene.images.push_back({.width = 3, .height = 2, .texels = {solid, hole, hole, solid, solid, hole}});
    const Material grey{.base_colour = glm::vec3(0.5F), .metallic = 0};
    scene.materials = {grey, grey};
    scene.materials[lattice].alpha_mode = AlphaMode::mask;
    scene.materials[lattice].base_colour_texture =
        Texture{.sampler = {Sampler::Filter::nearest, Sampler::Filter::nearest, Sampler::Mipmaps::none}};
}

uint32_t add_node(Scene& scene, std::string name, const Trs& place, uint32_t parent = 0) {
    scene.nodes.push_back({.name = std::move(name), .parent = parent, .parent_from_node = place});
    return static_cast<uint32_t>(scene.nodes.size() - 1);
}

uint32_t add_mesh(Scene& scene, const Primitive& primitive) {
    scene.meshes.push_back(cook({&primitive, 1}));
    return static_cast<uint32_t>(scene.meshes.size() - 1);
}

uint32_t put(Scene& scene, std::string name, uint32_t mesh, const Trs& place) {
    const uint32_t node = add_node(scene, std::move(name), place);
    scene.instances.push_back({.node = node, .mesh = mesh});
    return node;
}

void animate(Scene& scene, uint32_t node, Channel::Property property, const glm::vec4& from, const glm::vec4& to) {
    scene.animations.at(0).channels.push_back(
        {.node = node, .property = property, .times_s = {0, 1}, .values = {from, to}});
}

void put_moving(Scene& scene, uint32_t mesh) {
    const uint32_t node = put(scene, "unseen and moved", mesh, {});
    animate(scene, node, Channel::Property::translation, {over(-9, -6), 0}, {over(-4, -8), 0});
    animate(scene, node, Channel::Property::rotation, {0, 0, 0, 1}, {0, 0.6, 0, 0.8});
}

void put_skinned(Scene& scene) {
    const uint32_t node = put(scene, "unseen and skinned", add_mesh(scene, ribbon()), {.translation = over(6, 2)});
    const uint32_t tip = add_node(scene, "tip", {}, node);
    scene.instances.back().skin = 0;
    scene.skins.push_back({.joints = {{.node = node}, {.node = tip}}});
    animate(scene, tip, Channel::Property::rotation, {0, -0.28, 0, 0.96}, {0, 0.6, 0, 0.8});
}

Trs looking_from(const glm::dvec3& eye) {
    return {.translation = eye, .rotation = glm::quat_cast(look_at(eye, {0, 0, 0}, {0, 1, 0}).world_from_view)};
}

}  // namespace

Scene make_shadow_stage(const glm::dvec3& origin) {
    Scene scene{.nodes = {{.parent_from_node = Trs{.translation = origin}}}, .animations = {{}}};
    add_materials(scene);
    scene.cameras.push_back({.node = add_node(scene, "camera", looking_from({0.3, 14, 10}))});
    scene.lights.push_back({.node = add_node(scene, "sun", looking_from(to_sun)),
                            .light = {.kind = Light::Kind::directional, .intensity = glm::vec3(2)}});

    const uint32_t solid = add_mesh(scene, bracket());
    const uint32_t masked = add_mesh(scene, sheet(lattice));
    put(scene, "ground", add_mesh(scene, sheet(plain)), {.scale = glm::dvec3(40)});
    put(scene, "standing", solid, {.translation = {0, -0.1, 3}, .rotation = turned(0.3)});
    put(scene, "standing and mirrored", solid, {.translation = {4, -0.1, -6}, .scale = {-1.5, 1.5, 1.5}});
    put(scene, "masked", masked, {.translation = {-5, 2, 4}, .rotation = turned(0.2), .scale = glm::dvec3(1.7)});
    put(scene, "unseen", solid, {.translation = over(2, 0), .rotation = turned(1, {1, 2, 3})});
    put(scene, "unseen and mirrored", solid,
        {.translation = over(8, -3), .rotation = turned(0.5), .scale = {1, 1, -1}});
    put(scene, "unseen and masked", masked,
        {.translation = over(-3, -2), .rotation = turned(0.7, {0.3, 1, 0}), .scale = glm::dvec3(2.2)});
    put_moving(scene, solid);
    put_skinned(scene);
    return scene;
}

}  // namespace cullis::testing
