#include "view/document.hpp"

#include <gtest/gtest.h>

#include "view/option_text.hpp"

namespace cullis::app {
namespace {

/// Instances 0 and 1 are a door's parts, 2 and 3 are walls that share a name, and 4 has no name above it. The camera
/// moves from z = 10 to 20 in a second.
scene::Scene make_house() {
    scene::Scene house;
    house.meshes.push_back({.bounds = {glm::vec3(-1), glm::vec3(1)}});
    house.nodes = {{"storey"}, {"", 0}, {"door", 1}, {"", 2}, {"", 2}, {"wall", 0}, {"wall", 0}, {""}, {"eye"}};
    house.nodes[7].parent_from_node = scene::Trs{.translation = {9, 0, 0}};
    house.instances = {{3}, {4}, {5}, {6}, {7}};
    house.cameras = {{"tour", 8}};
    house.animations = {{"walk", {{.node = 8, .times_s = {0, 1}, .values = {{0, 0, 10, 0}, {0, 0, 20, 0}}}}}};
    return house;
}

class House : public testing::Test {
protected:
    Document document{{}, make_house()};
    Selection& selection = document.selection;
    Director& director = document.director;
};

TEST_F(House, APickIsTheNearestNamedAncestorAndWidensToTheRoot) {
    selection.pick(1);
    EXPECT_EQ(selection.path(), "storey / door");
    EXPECT_EQ(selection.instances().size(), 2U);
    selection.widen();
    selection.widen();
    EXPECT_EQ(selection.path(), "storey");
    EXPECT_EQ(selection.instances().size(), 4U);
    selection.pick(4);
    EXPECT_EQ(selection.path(), "(node 7)");
}

TEST_F(House, IsolatingKeepsHiddenWhatWasAndShowingAllUndoesBoth) {
    selection.pick(0);
    selection.hide();
    selection.pick(2);
    selection.widen();
    selection.isolate();
    EXPECT_EQ(selection.hidden(), std::vector({true, true, false, false, true}));
    EXPECT_EQ(document.shown_bounds().max.x, 1);
    PlayOptions options;
    EXPECT_TRUE(selection.describe(options));
    EXPECT_TRUE(option_text(options).ends_with(" --hide=door --only=storey"));
    selection.show_all();
    EXPECT_EQ(selection.hidden_count(), 0U);
    EXPECT_EQ(document.shown_bounds().max.x, 10);
}

TEST_F(House, WhatNamesCannotSayIsNotDescribed) {
    for (const uint32_t instance : {2U, 4U}) {
        selection.show_all();
        selection.pick(instance);
        selection.hide();
        PlayOptions options;
        EXPECT_FALSE(selection.describe(options));
        EXPECT_TRUE(options.hide.empty());
    }
}

TEST_F(House, PlayingLoopsAndCarriesTheScenesCameraUntilItIsSteered) {
    director.toggle_playing();
    director.advance(0.5);
    EXPECT_EQ(director.camera().eye.z, 15);
    director.steer();
    director.advance(1);
    EXPECT_EQ(director.frame(), 29U);
    EXPECT_EQ(director.camera().eye.z, 15);
    director.ride(0);
    EXPECT_LT(director.camera().eye.z, 15);
}

TEST_F(House, AFrozenCameraOfTheScenesGoesOnAlongItsPath) {
    director.toggle_frozen();
    director.steer();
    director.go_to(60);
    director.advance(0);
    EXPECT_EQ(director.camera().eye.z, 10);
    EXPECT_EQ(director.frozen_camera().value_or(scene::Camera{}).eye.z, 20);
}

TEST_F(House, AShotOfTheDescriptionHasBothCamerasWithTheirOwnLenses) {
    director.steer().orbit({0, 0, 0}, {1, -0.2});
    const scene::Camera first = director.camera();
    director.toggle_frozen();
    director.steer().look_from(Navigator::Side::top, director.bounds(), 1);
    const Shot shot(document.scene, director.describe(), 1, Habit::still);
    const auto expect_same = [](const scene::Camera& a, const scene::Camera& b) {
        EXPECT_EQ(a.eye, b.eye);
        EXPECT_EQ(a.world_from_view, b.world_from_view);
        EXPECT_EQ(a.lens.clip_from_view(1), b.lens.clip_from_view(1));
    };
    expect_same(shot.camera(), director.camera());
    expect_same(shot.frozen_camera().value_or(scene::Camera{}), first);
}

TEST(Document, FramingLeavesOutOnlyWhatWouldDwarfTheRest) {
    for (const auto& [stray_x, framed_x] : {std::pair(9.0, 10.0), std::pair(900.0, 1.0)}) {
        scene::Scene house = make_house();
        house.instances.insert(house.instances.begin(), 200, {3});
        house.nodes[7].parent_from_node = scene::Trs{.translation = {stray_x, 0, 0}};
        EXPECT_EQ(Document({}, house).shown_bounds().max.x, framed_x);
        const Shot shot(house, {.target = glm::dvec3(0)}, 1, Habit::still);
        EXPECT_LT(glm::length(shot.camera().eye), 5 * framed_x);
    }
}

TEST(Shot, AFieldOfViewGivesANearDistanceToAnOrthographicCameraThatHasNone) {
    scene::Scene house = make_house();
    house.cameras[0].lens = {.kind = scene::Lens::Kind::orthographic, .near = 0};
    EXPECT_EQ(Shot(house, {}, 1, Habit::still).camera().lens.near, 0);
    EXPECT_GT(Shot(house, {.fov_deg = 30}, 1, Habit::still).camera().lens.near, 0);
}

TEST(OptionText, NamesStayTextInAShellAndOnATerminal) {
    EXPECT_EQ(option_text({.hide = {"$(a) 'b'", "c\x1b'\n"}}),
              R"(--size=1280x720 --hide='$(a) '\''b'\''' --hide=$'c\x1b\x27\x0a')");
}

}  // namespace
}  // namespace cullis::app
