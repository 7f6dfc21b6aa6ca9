#include "cullis/scene/pose.hpp"

#include "cullis/error.hpp"
#include "near.hpp"
#include "posing.hpp"

namespace cullis::scene {
namespace {

/// A cart that rolls from x = 1 to 11 in a second, with a load on it; a lift that rises in the second after; a post.
Scene yard() {
    Scene scene{.meshes = {{.bounds = {glm::vec3(0), glm::vec3(1, 2, 3)}}}};
    scene.nodes = {{"cart"}, {"load", 0, Trs{.translation = {0, 2, 0}}}, {"lift"}, {"post"}};
    scene.instances = {{.node = 0}, {.node = 1}, {.node = 2}, {.node = 3}};
    scene.animations = {{.channels = {{.node = 0, .times_s = {0, 1}, .values = {{1, 0, 0, 0}, {11, 0, 0, 0}}},
                                      {.node = 2, .times_s = {1, 2}, .values = {{0, 0, 0, 0}, {0, 4, 0, 0}}}}}};
    return scene;
}

TEST(Trs, it_scales_then_rotates_then_translates) {
    const Trs trs{.translation = {10, 20, 30}, .rotation = quarter_about_z, .scale = {2, 3, 4}};
    EXPECT_TRUE(near(trs.matrix() * glm::dvec4(1), {7, 22, 34}));
}

TEST(Pose, transforms_compose_in_doubles_from_the_mesh_to_the_root) {
    Scene scene{.instances = {{.node = 1}}};
    scene.nodes = {{"site", none, Trs{.translation = {6.4e6, 0, 0}, .rotation = quarter_about_z}},
                   {"part", 0, Trs{.translation = {0, 0.001, 0}, .scale = glm::dvec3(2)}.matrix()}};
    scene.instances[0].node_from_mesh[3] = {1, 0, 0};
    EXPECT_TRUE(near(Pose(scene).world_from_mesh(0)[3], {6'399'999.999, 2, 0}));
}

TEST(Pose, it_starts_at_time_zero_or_at_rest) {
    const Scene scene = yard();
    EXPECT_TRUE(near(Pose(scene, scene.animations.data()).world_from_mesh(1)[3], {1, 2, 0}));
    Pose rest(scene);
    EXPECT_EQ(seek(rest, 0.5), Ids{});
    EXPECT_TRUE(near(rest.world_from_mesh(1)[3], {0, 2, 0}));
}

TEST(Pose, a_seek_returns_just_the_instances_that_it_moved) {
    const Scene scene = yard();
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 0.5), (Ids{0, 1}));
    EXPECT_TRUE(near(pose.world_from_mesh(1)[3], {6, 2, 0}));
    EXPECT_EQ(seek(pose, 0.5), Ids{});
    EXPECT_EQ(seek(pose, 1.5), (Ids{0, 1, 2}));
    EXPECT_EQ(seek(pose, 1.75), Ids{2});
    EXPECT_TRUE(near(pose.world_from_mesh(2)[3], {0, 3, 0}));
}

TEST(Pose, it_does_not_depend_on_the_seeks_before) {
    Scene scene = yard();
    scene.animations[0].channels = {
        {.times_s = {1, 2, 2, 3, 4},
         .values = {{1, 0, 0, 0}, {2, 0, 0, 0}, {12, 0, 0, 0}, {13, 0, 0, 0}, {14, 0, 0, 0}}}};
    const std::vector<std::pair<double, double>> x_by_time{{0, 1},      {1.5, 1.5},  {2, 12},
                                                           {2.5, 12.5}, {3.5, 13.5}, {9, 14}};
    Pose pose(scene, scene.animations.data());
    for (const auto& before : x_by_time) {
        for (const auto& [time_s, x] : x_by_time) {
            pose.seek(before.first);
            pose.seek(time_s);
            EXPECT_EQ(pose.world_from_mesh(0)[3].x, x) << before.first << " to " << time_s;
        }
    }
}

TEST(Pose, every_node_of_a_large_forest_follows_its_parent) {
    // Short limbs, then one long chain, then nodes whose parents lie far behind them.
    constexpr uint32_t count = 9000;
    Scene scene{.animations = {{}}};
    std::vector<double> depths;
    for (uint32_t node = 0; node < count; ++node) {
        uint32_t parent = node < 6000 ? node - 1 : node * 31 % 6000;
        if (node < 3000 && node % 7 == 0) parent = none;
        scene.nodes.push_back({"", parent});
        scene.instances.push_back({.node = node});
        scene.animations[0].channels.push_back(
            {.node = node, .times_s = {0, 1}, .values = {glm::vec4(0), {1, 0, 0, 0}}});
        depths.push_back(parent == none ? 1 : depths[parent] + 1);
    }
    scene.meshes.emplace_back();
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(pose.seek(1).size(), count);
    for (uint32_t node = 0; node < count; ++node) ASSERT_EQ(pose.world_from_mesh(node)[3].x, depths[node]) << node;
}

TEST(Pose, a_camera_ignores_its_nodes_scale) {
    Scene scene{.cameras = {{.node = 0}}};
    scene.nodes = {{"eye", none, Trs{.translation = {1, 2, 3}, .rotation = quarter_about_z, .scale = {-2, 5, 9}}}};
    const Camera camera = Pose(scene).camera(0);
    EXPECT_TRUE(near(camera.eye, {1, 2, 3}));
    EXPECT_TRUE(near(camera.world_from_view * glm::dvec3(1, 2, 3), {-2, 1, 3}));
}

TEST(Pose, bounds_hold_turned_instances_and_pass_over_empty_meshes) {
    Scene scene = yard();
    scene.meshes.emplace_back();
    scene.nodes[2].parent_from_node = Trs{.translation = {0, -5, 0}, .rotation = quarter_about_z};
    scene.nodes[3].parent_from_node = Trs{.translation = {99, 99, 99}};
    scene.instances[3].mesh = 1;
    const WorldBox bounds = Pose(scene).bounds();
    EXPECT_TRUE(near(bounds.min, {-2, -5, 0}));
    EXPECT_TRUE(near(bounds.max, {1, 4, 3}));
}

TEST(Pose, a_scene_that_breaks_its_contract_is_refused) {
    Scene scene = yard();
    scene.nodes[0].parent_from_node = Affine(1);
    EXPECT_THROW(Pose(scene, scene.animations.data()), Error);
    scene.nodes[0].parent = 1;
    EXPECT_THROW(Pose{scene}, Error);
}

}  // namespace
}  // namespace cullis::scene
