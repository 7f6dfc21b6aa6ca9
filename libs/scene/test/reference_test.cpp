#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <set>
#include <string_view>

#include "cullis/scene/built_in.hpp"
#include "cullis/scene/pose.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

constexpr auto reference_names = std::to_array<std::string_view>(
    {"pbr-sweep", "orrery", "texture-wall", "far-coplanar", "uv-grid", "minification", "normal-tangent"});

Scene make(std::string_view name) {
    return make_built_in(name).value_or(Scene{});
}

uint32_t instance_named(const Scene& scene, std::string_view name) {
    const auto node_name = [&](const Instance& instance) { return scene.nodes[instance.node].name; };
    return static_cast<uint32_t>(std::ranges::find(scene.instances, name, node_name) - scene.instances.begin());
}

std::vector<Texture> textures_of(const Material& material) {
    std::vector<Texture> textures;
    for (const auto& texture : {material.base_colour_texture, material.metallic_roughness_texture,
                                material.normal_texture, material.occlusion_texture, material.emissive_texture}) {
        if (texture) textures.push_back(*texture);
    }
    return textures;
}

/// Whether the first of two instances of a unit sphere wholly hides the second from the camera.
bool hides(const Pose& pose, uint32_t front, uint32_t back) {
    const auto way_to = [&](uint32_t id) { return pose.world_from_mesh(id)[3] - pose.camera(0).eye; };
    const auto distance = [&](uint32_t id) { return glm::length(way_to(id)); };
    const auto radius_rad = [&](uint32_t id) {
        return std::asin(glm::length(pose.world_from_mesh(id)[0]) / distance(id));
    };
    const double apart_rad = std::acos(glm::dot(way_to(front), way_to(back)) / (distance(front) * distance(back)));
    return distance(front) < distance(back) && apart_rad + radius_rad(back) < 0.9 * radius_rad(front);
}

TEST(BuiltIn, every_scene_hangs_depth_first_from_one_root_at_the_origin) {
    for (const std::string_view name : built_in_names()) {
        const Scene scene = make(name);
        ASSERT_EQ(scene.nodes.at(0).parent, none) << name;
        EXPECT_TRUE(std::get<Trs>(scene.nodes[0].parent_from_node).matrix() == Affine(1)) << name;
        std::vector<uint32_t> ancestors{0};
        for (uint32_t node = 1; node < scene.nodes.size(); ++node) {
            while (!ancestors.empty() && ancestors.back() != scene.nodes[node].parent) ancestors.pop_back();
            ASSERT_FALSE(ancestors.empty()) << name << ": " << scene.nodes[node].name;
            ancestors.push_back(node);
        }
        EXPECT_TRUE(std::ranges::is_sorted(scene.instances, {}, &Instance::node)) << name;
    }
}

TEST(BuiltIn, moving_the_root_moves_the_camera_and_all_that_it_sees) {
    const glm::dvec3 shift(100'000, 0, -100'000);
    for (const std::string_view name : built_in_names()) {
        Scene scene = make(name);
        ASSERT_EQ(scene.cameras.size(), 1) << name;
        const Animation* animation = scene.animations.empty() ? nullptr : scene.animations.data();
        const Pose before(scene, animation);
        scene.nodes[0].parent_from_node = Trs{.translation = shift};
        const Pose after(scene, animation);
        EXPECT_TRUE(near(after.camera(0).eye, before.camera(0).eye + shift)) << name;
        EXPECT_TRUE(near(after.bounds().centre(), before.bounds().centre() + shift)) << name;
    }
}

TEST(Reference, every_textured_instance_has_texturing_and_whole_images) {
    for (const std::string_view name : reference_names) {
        const Scene scene = make(name);
        ASSERT_FALSE(scene.instances.empty()) << name;
        for (const Instance& instance : scene.instances) {
            const Mesh& mesh = scene.meshes.at(instance.mesh);
            const uint32_t material = instance.material == none ? mesh.meshlets.at(0).material : instance.material;
            for (const Texture& texture : textures_of(scene.materials.at(material))) {
                const Image& image = scene.images.at(texture.image);
                EXPECT_EQ(image.texels.size(), size_t{image.width} * image.height) << name;
                EXPECT_EQ(mesh.texturing.size(), mesh.vertices.size()) << name;
            }
        }
    }
}

TEST(Reference, the_texture_wall_has_a_hundred_different_images) {
    const Scene scene = make("texture-wall");
    std::set<std::vector<std::array<uint8_t, 4>>> images;
    for (const Material& material : scene.materials) {
        for (const Texture& texture : textures_of(material)) images.insert(scene.images.at(texture.image).texels);
    }
    EXPECT_EQ(images.size(), 100);
}

TEST(Reference, the_far_quads_are_3_cm_apart_and_over_a_kilometre_away) {
    const Scene scene = make("far-coplanar");
    ASSERT_EQ(scene.instances.size(), 2);
    const Pose pose(scene);
    const Affine back = pose.world_from_mesh(0);
    EXPECT_NEAR(glm::dot(pose.world_from_mesh(1)[3] - back[3], back[2]), 0.03, 1e-9);
    EXPECT_GT(glm::distance(back[3], pose.camera(0).eye), 1000);
}

TEST(Reference, the_orrerys_planets_go_wholly_behind_the_sun_and_come_back_within_240_frames) {
    const Scene scene = make("orrery");
    EXPECT_NEAR(scene.animations.at(0).duration_s(), 239 / 60.0, 1e-6);
    for (const std::string_view planet : {"desert", "ocean"}) {
        Pose pose(scene, scene.animations.data());
        std::string hidden;
        for (int frame = 0; frame < 240; ++frame) {
            pose.seek(frame / 60.0);
            hidden += hides(pose, instance_named(scene, "sun"), instance_named(scene, planet)) ? '#' : '.';
        }
        EXPECT_TRUE(hidden.contains(".#") && hidden.contains("##.")) << planet << ' ' << hidden;
    }
}

TEST(Reference, given_tangents_follow_rising_u_and_their_bitangents_falling_v) {
    size_t checked = 0;
    for (const Mesh& mesh : make("normal-tangent").meshes) {
        const glm::vec4 tangent = mesh.texturing.at(0).tangent;
        if (tangent == glm::vec4(0)) continue;
        const glm::vec3 bitangent = glm::cross(mesh.vertices[0].normal, glm::vec3(tangent)) * tangent.w;
        for (size_t i = 1; i < mesh.vertices.size(); ++i) {
            const glm::vec2 step = mesh.texturing[i].uvs[0] - mesh.texturing[0].uvs[0];
            EXPECT_TRUE(near(glm::normalize(mesh.vertices[i].position - mesh.vertices[0].position),
                             glm::normalize(step.x * glm::vec3(tangent) - step.y * bitangent)))
                << mesh.name;
        }
        ++checked;
    }
    EXPECT_EQ(checked, 3);
}

}  // namespace
}  // namespace cullis::scene
