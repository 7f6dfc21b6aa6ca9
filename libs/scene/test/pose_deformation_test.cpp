#include <glm/matrix.hpp>
#include <numeric>

#include "cullis/error.hpp"
#include "cullis/scene/pose.hpp"
#include "deformed.hpp"
#include "grid.hpp"
#include "near.hpp"
#include "posing.hpp"

namespace cullis::scene {
namespace {

using enum Channel::Interpolation;
using enum Channel::Property;
using Weights = std::vector<float>;

constexpr uint32_t shoulder = 0;
constexpr uint32_t elbow = 1;
constexpr uint32_t holder = 2;
constexpr glm::vec3 hand{4, 0, 0};

Affine shift(double x, double y, double z) {
    return Trs{.translation = {x, y, z}}.matrix();
}

Trs& trs_of(Scene& scene, uint32_t node) {
    return std::get<Trs>(scene.nodes[node].parent_from_node);
}

/// One triangle along x: a corner on the shoulder at 0, one shared with the elbow at 2, and the hand at 4, which two
/// morph targets move. The elbow bends a quarter turn in a second. The node that holds the mesh is far from it.
Scene arm() {
    Primitive primitive{.vertices = {{{0, 0, 0}}, {{2, 1, 0}}, {hand}}, .indices = {0, 1, 2}};
    append(primitive.deformation, {{{shoulder, 1}}});
    append(primitive.deformation, {{{shoulder, 0.75f}, {elbow, 0.25f}}});
    append(primitive.deformation, {{{elbow, 1}}, {{0, {1, 0, 0}}, {4, {0, 0, 2}}}});
    Scene scene{.meshes = {cook_one(primitive)}};
    scene.nodes = {{"shoulder"},
                   {"elbow", shoulder, Trs{.translation = {2, 0, 0}}},
                   {"holder", none, Trs{.translation = {0, 0, 50}}}};
    scene.instances = {{.node = holder, .skin = 0}};
    scene.skins = {{.joints = {{shoulder}, {elbow, shift(-2, 0, 0)}}}};
    scene.morphs = {{holder, Weights(6)}};
    scene.animations = {
        {.channels = {{elbow, rotation, linear, {0, 1}, {{0, 0, 0, 1}, {0, 0, half_root, half_root}}}}}};
    return scene;
}

Pose bent(const Scene& scene) {
    Pose pose(scene, scene.animations.data());
    pose.seek(1);
    return pose;
}

std::array<glm::mat4x3, 2> joints_of(const Pose& pose, uint32_t instance = 0) {
    std::array<glm::mat4x3, 2> joints{};
    pose.joints(instance, joints);
    return joints;
}

/// Where one joint takes a point of the mesh, with the joint in floats as a GPU has it.
glm::dvec3 placed(const Pose& pose, uint32_t joint, const glm::vec3& point, uint32_t instance = 0) {
    return pose.world_from_mesh(instance) * glm::dvec4(joints_of(pose, instance)[joint] * glm::vec4(point, 1), 1);
}

Weights weights_of(const Pose& pose) {
    return {std::from_range, pose.weights(0)};
}

TEST(Scene, an_instance_deforms_if_its_mesh_has_targets_or_its_skin_has_joints_to_move) {
    const Scene scene{.meshes = {{}, {.joint_count = 1}, {.target_count = 1}}};
    EXPECT_FALSE(scene.deforms({.mesh = 0, .skin = 0}));
    EXPECT_FALSE(scene.deforms({.mesh = 1}));
    EXPECT_TRUE(scene.deforms({.mesh = 1, .skin = 0}));
    EXPECT_TRUE(scene.deforms({.mesh = 2}));
}

TEST(Skinning, joints_place_the_mesh_and_its_node_does_not) {
    const Scene scene = arm();
    EXPECT_TRUE(near(placed(Pose(scene), elbow, hand), {4, 0, 0}));
    const Pose pose = bent(scene);
    EXPECT_TRUE(near(placed(pose, elbow, hand), {2, 2, 0}));
    EXPECT_TRUE(near(placed(pose, shoulder, {2, 1, 0}), {2, 1, 0}));
    EXPECT_EQ(pose.world_from_mesh(0), shift(2, 0.5, 0));
}

TEST(Skinning, far_from_the_origin_is_as_exact_as_near_it) {
    Scene scene = arm();
    trs_of(scene, shoulder).translation = {6'400'000.001, 0, -6'400'000.002};
    EXPECT_TRUE(near(placed(bent(scene), elbow, hand), {6'400'002.001, 2, -6'400'000.002}));
}

TEST(Skinning, a_mirror_moves_from_the_joints_to_the_instance) {
    Scene scene = arm();
    trs_of(scene, shoulder).scale = {1, -1, 1};
    const Pose pose = bent(scene);
    EXPECT_EQ(glm::determinant(glm::dmat3(pose.world_from_mesh(0))), -1);
    for (const glm::mat4x3& joint : joints_of(pose)) EXPECT_FLOAT_EQ(glm::determinant(glm::mat3(joint)), 1);
    EXPECT_TRUE(near(placed(pose, elbow, hand), {2, -2, 0}));
}

TEST(Skinning, a_first_joint_that_carries_nothing_decides_nothing) {
    Scene scene = arm();
    scene.nodes.push_back({"stray", none, Trs{.translation = {1e6, 0, 0}, .scale = {-1, 1, 1}}});
    scene.skins[0].joints.insert(scene.skins[0].joints.begin(), {.node = 3});
    for (Influence& influence : scene.meshes[0].deformation.influences) ++influence.joint;
    ++scene.meshes[0].joint_count;
    const Pose pose(scene);
    EXPECT_EQ(pose.world_from_mesh(0), shift(2, 0.5, 0));
    EXPECT_TRUE(near(pose.bounds().max, {4, 1, 0}));
}

TEST(Skinning, without_a_skin_the_joints_are_the_identity_and_the_node_places_the_mesh) {
    Scene scene = arm();
    scene.instances[0].skin = none;
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 1), Ids{});
    for (const glm::mat4x3& joint : joints_of(pose)) EXPECT_EQ(joint, glm::mat4x3(1));
    EXPECT_EQ(pose.world_from_mesh(0), shift(0, 0, 50));
}

TEST(Skinning, a_copy_is_the_posed_mesh_moved_in_the_space_of_its_node) {
    Scene scene = arm();
    trs_of(scene, holder) = {.translation = {1, 0, 0}, .rotation = quarter_about_z, .scale = glm::dvec3(2)};
    scene.instances.resize(3, scene.instances[0]);
    scene.instances[1].node_from_mesh = shift(5, 0, 0);
    scene.instances[2].node_from_mesh = Trs{.scale = glm::dvec3(3)}.matrix();
    EXPECT_TRUE(near(placed(bent(scene), elbow, hand, 0), {2, 2, 0}));
    EXPECT_TRUE(near(placed(bent(scene), elbow, hand, 1), {2, 12, 0}));
    EXPECT_TRUE(near(placed(bent(scene), elbow, hand, 2), {4, 6, 0}));
    trs_of(scene, holder).scale.y = 0;
    EXPECT_TRUE(near(placed(bent(scene), elbow, hand, 1), {7, 2, 0}));
}

TEST(Skinning, a_seek_returns_the_instances_whose_joints_moved_and_the_copies_whose_node_did) {
    Scene scene = arm();
    scene.instances.push_back({.node = holder, .node_from_mesh = shift(5, 0, 0), .skin = 0});
    scene.animations[0].channels.push_back({holder, scale, linear, {1, 2}, {glm::vec4(1), glm::vec4(2)}});
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 1), (Ids{0, 1}));
    EXPECT_EQ(seek(pose, 1), Ids{});
    EXPECT_EQ(seek(pose, 2), Ids{1});
}

TEST(Skinning, every_character_of_a_crowd_on_a_moving_floor_is_posed) {
    constexpr uint32_t count = 5000;
    const Scene one = arm();
    Scene scene{.meshes = one.meshes, .nodes = {{"floor"}, {"deck", 0}}};
    scene.animations = {{.channels = {{0, translation, linear, {0, 1}, {glm::vec4(0), {0, 7, 0, 0}}}}}};
    for (uint32_t i = 0; i < count; ++i) {
        const auto root = static_cast<uint32_t>(scene.nodes.size());
        scene.nodes.push_back({"shoulder", 1, Trs{.translation = {0, 0, i}}});
        scene.nodes.push_back({"upper arm", root, shift(1, 0, 0)});
        scene.nodes.push_back({"elbow", root + 1, Trs{.translation = {1, 0, 0}}});
        scene.instances.push_back({.node = root, .skin = i});
        scene.skins.push_back({.joints = {{root}, {root + 2, shift(-2, 0, 0)}}});
        scene.morphs.push_back({root, Weights(5)});
        scene.animations[0].channels.emplace_back(one.animations[0].channels[0]).node = root + 2;
        scene.animations[0].channels.push_back({root, weight, linear, {0, 1}, {glm::vec4(0), {i, 0, 0, 0}}});
    }
    Ids all(count);
    std::ranges::iota(all, 0);
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 1), all);
    for (const uint32_t i : all) {
        ASSERT_TRUE(near(placed(pose, elbow, hand, i), {2, 9, i})) << i;
        ASSERT_EQ(pose.weights(i)[0], i);
    }
    EXPECT_EQ(seek(pose, 1), Ids{});
}

TEST(Morphing, weights_are_those_at_rest_until_a_channel_drives_them) {
    Scene scene = arm();
    scene.morphs[0].weights = {1, 2, 3, 4, 5, 6};
    EXPECT_EQ(weights_of(Pose(scene)), (Weights{1, 2, 3, 4, 5}));
    scene.animations[0].channels = {{holder, weight, step, {0}, {glm::vec4(9)}, 4}};
    EXPECT_EQ(weights_of(bent(scene)), (Weights{1, 2, 3, 4, 9}));
}

TEST(Morphing, step_linear_and_cubic_channels_drive_weights) {
    Scene scene = arm();
    const glm::vec4 zero(0);
    const glm::vec4 full(1, 2, 4, -8);
    const auto at_a_quarter = [&](Channel::Interpolation interpolation, std::vector<glm::vec4> values) {
        scene.animations[0].channels = {{holder, weight, interpolation, {0, 4}, std::move(values)}};
        return weights_of(bent(scene));
    };
    EXPECT_EQ(at_a_quarter(step, {full, zero}), (Weights{1, 2, 4, -8, 0}));
    EXPECT_EQ(at_a_quarter(linear, {zero, full}), (Weights{0.25, 0.5, 1, -2, 0}));
    // With flat ends, the spline is 3t^2 - 2t^3, which is 5/32 here.
    EXPECT_EQ(at_a_quarter(cubic, {zero, zero, zero, zero, full, zero}), (Weights{0.15625, 0.3125, 0.625, -1.25, 0}));
}

TEST(Morphing, a_seek_returns_the_instances_whose_weights_changed) {
    Scene scene = arm();
    scene.nodes[holder].parent_from_node = Affine(1);
    scene.animations[0].channels = {{holder, weight, step, {0, 1}, {glm::vec4(0), glm::vec4(1)}},
                                    {holder, weight, step, {0, 2}, {glm::vec4(0), glm::vec4(1)}, 4}};
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 0.5), Ids{});
    EXPECT_EQ(seek(pose, 1), Ids{0});
    EXPECT_EQ(seek(pose, 1.5), Ids{});
    EXPECT_EQ(seek(pose, 2), Ids{0});
}

TEST(Morphing, channels_for_weights_that_no_morph_has_are_passed_over) {
    Scene scene = arm();
    scene.animations[0].channels = {{elbow, weight, linear, {0, 1}, {glm::vec4(0), glm::vec4(1)}},
                                    {holder, weight, linear, {0, 1}, {glm::vec4(0), glm::vec4(1)}, 8}};
    Pose pose(scene, scene.animations.data());
    EXPECT_EQ(seek(pose, 1), Ids{});
    EXPECT_EQ(weights_of(pose), Weights(5));
}

TEST(PosedBounds, they_follow_the_joints) {
    const Scene scene = arm();
    const WorldBox bounds = bent(scene).bounds();
    EXPECT_TRUE(near(bounds.min, {0, 0, 0}));
    EXPECT_TRUE(near(bounds.max, {2, 2, 0}));
}

TEST(PosedBounds, they_follow_weights_of_either_sign_through_the_joints_or_the_node) {
    Scene scene = arm();
    scene.morphs[0].weights = {3, 0, 0, 0, -0.5};
    EXPECT_TRUE(near(bent(scene).bounds().min, {0, 0, -1}));
    EXPECT_NEAR(bent(scene).bounds().max.y, 5, 1e-6);
    scene.instances[0].skin = none;
    EXPECT_TRUE(near(bent(scene).bounds().min, {0, 0, 49}));
    EXPECT_TRUE(near(bent(scene).bounds().max, {7, 1, 50}));
}

TEST(PosedBounds, they_hold_the_vertices_that_no_joint_moves) {
    Scene scene = arm();
    Primitive skinned{.vertices = {{hand}}, .indices = {0, 0, 0}};
    append(skinned.deformation, {{{elbow, 1}}});
    scene.meshes = {cook(std::array{skinned, grid(1)})};
    const Pose pose = bent(scene);
    ASSERT_TRUE(near(pose.world_from_mesh(0)[3], {1.5, 0, 0}));
    EXPECT_TRUE(near(pose.bounds().min, {1.5, 0, 0}));
    EXPECT_TRUE(near(pose.bounds().max, {2.5, 2, 0}));
}

TEST(Pose, skins_and_morphs_that_break_their_contract_are_refused) {
    std::vector<Scene> scenes(6, arm());
    scenes[0].instances[0].skin = 1;
    scenes[1].skins[0].joints.pop_back();
    scenes[2].skins[0].joints[0].node = 3;
    scenes[3].morphs.clear();
    scenes[4].morphs[0].weights.resize(4);
    scenes[5].morphs.push_back({shoulder});
    for (const Scene& scene : scenes) EXPECT_THROW(Pose{scene}, Error) << &scene - scenes.data();
    const Scene scene = arm();
    EXPECT_THROW(Pose(scene).joints(0, {}), Error);
}

}  // namespace
}  // namespace cullis::scene
