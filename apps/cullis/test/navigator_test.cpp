#include "view/navigator.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "framing.hpp"

namespace cullis::app {
namespace {

constexpr double aspect = 1.5;
constexpr glm::dvec3 y_up(0, 1, 0);
constexpr scene::WorldBox cube{glm::dvec3(-1), glm::dvec3(1)};

struct Site {
    double size;
    glm::dvec3 origin{0};
    glm::dvec3 up = y_up;
    bool is_orthographic = false;
};

/// Millimetres, kilometres, far from the origin, another up, and without perspective.
class NavigatorAt : public testing::TestWithParam<Site> {
protected:
    NavigatorAt() {
        if (GetParam().is_orthographic) navigator.toggle_orthographic();
    }

    static glm::dvec3 at(const glm::dvec3& point) { return GetParam().origin + point * GetParam().size; }

    glm::dvec3 in_image(const glm::dvec3& point) const {
        const scene::Camera camera = navigator.camera();
        const glm::dvec4 clip =
            camera.lens.clip_from_view(aspect) * glm::dvec4((point - camera.eye) * camera.world_from_view, 1);
        return glm::dvec3(clip) / clip.w;
    }

    void expect_at(const glm::dvec3& point, const glm::dvec2& place) const {
        EXPECT_LT(glm::distance(glm::dvec2(in_image(point)), place), 1e-6);
    }

    scene::WorldBox bounds{at({-1, -0.5, -0.7}), at({1, 0.5, 0.7})};
    glm::dvec3 spot = at({0.4, 0.2, -0.3});
    Navigator navigator{scene::look_at(at({1, 2, 4}), at({0, 0, 0}), GetParam().up, {.near = fitting_near(bounds)}),
                        GetParam().up, bounds, bounds};
};

INSTANTIATE_TEST_SUITE_P(Sites, NavigatorAt,
                         testing::Values(Site{.size = 1e-3}, Site{.size = 1e4}, Site{10, {4e6, 0, -5e6}},
                                         Site{.size = 1, .up = {0, 0, 1}}, Site{.size = 1, .is_orthographic = true}));

TEST_P(NavigatorAt, APivotKeepsItsPlaceWhileOrbited) {
    const glm::dvec2 place = in_image(spot);
    const glm::dvec3 eye = navigator.camera().eye;
    navigator.orbit(spot, {1, -0.3});
    expect_at(spot, place);
    EXPECT_GT(glm::distance(eye, navigator.camera().eye), GetParam().size);
}

TEST_P(NavigatorAt, OrbitingStopsAtThePolesAndStaysUpright) {
    for (const double pitch_rad : {9.0, -9.0}) {
        navigator.orbit(spot, {0.5, pitch_rad});
        const glm::dmat3 axes = navigator.camera().world_from_view;
        EXPECT_NEAR(glm::dot(-axes[2], GetParam().up), pitch_rad > 0 ? 1 : -1, 1e-9);
        EXPECT_NEAR(glm::dot(axes[0], GetParam().up), 0, 1e-9);
    }
}

TEST_P(NavigatorAt, WhatIsInFocusFollowsAPan) {
    const glm::dvec2 place = in_image(spot);
    navigator.focus_on(spot);
    navigator.pan({0.3, 0.1});
    expect_at(spot, place + glm::dvec2(0.6 / aspect, -0.2));
}

TEST_P(NavigatorAt, AZoomMagnifiesAboutItsPoint) {
    const glm::dvec2 place = in_image(spot);
    navigator.focus_on(spot);
    const glm::dvec3 beside = navigator.point_at(place + glm::dvec2(0.1, 0), aspect);
    navigator.zoom(spot, 0.5);
    expect_at(spot, place);
    expect_at(beside, place + glm::dvec2(0.2, 0));
}

TEST_P(NavigatorAt, EndlessZoomingLeavesACameraThatCanComeBack) {
    for (const double factor : {0.5, 2.0}) {
        for (int turn = 0; turn < 2000; ++turn) navigator.zoom(navigator.point_at({0.2, 0.1}, aspect), factor);
        EXPECT_NO_THROW(navigator.camera().lens.validate());
    }
    navigator.frame(bounds, aspect);
    expect_at(bounds.centre(), {0, 0});
}

TEST_P(NavigatorAt, AFramedBoxFillsTheViewAndIsWhollyInIt) {
    navigator.frame(bounds, aspect);
    double reach = 0;
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const glm::dvec3 seen =
            in_image(glm::mix(bounds.min, bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4)));
        reach = std::max({reach, std::abs(seen.x), std::abs(seen.y)});
        EXPECT_TRUE(seen.z > 0 && seen.z < 1);
    }
    EXPECT_TRUE(reach > 0.9 && reach < 1) << reach;
}

TEST_P(NavigatorAt, ChangingTheLensKeepsWhatIsInFocusAsItLooks) {
    const glm::dvec3 point = navigator.point_at({0.5, -0.25}, aspect);
    navigator.toggle_orthographic();
    expect_at(point, {0.5, -0.25});
}

TEST_P(NavigatorAt, UnprojectingUndoesProjecting) {
    const glm::dvec3 seen = in_image(spot);
    EXPECT_LT(glm::distance(unproject(navigator.camera(), aspect, seen, seen.z), spot), 1e-6 * GetParam().size);
}

TEST(Navigator, ThePlanHasMinusZAtItsTopAndTheSideLooksFromPlusX) {
    Navigator navigator(scene::look_at({1, 2, 4}, {0, 0, 0}, y_up), y_up, cube, cube);
    navigator.look_from(Navigator::Side::top, cube, aspect);
    EXPECT_EQ(navigator.camera().lens.kind, scene::Lens::Kind::orthographic);
    EXPECT_NEAR(navigator.camera().world_from_view[1].z, -1, 1e-9);
    navigator.look_from(Navigator::Side::right, cube, aspect);
    EXPECT_NEAR(navigator.camera().world_from_view[2].x, 1, 1e-9);
}

TEST(Navigator, FramingKeepsALookUpwardsOnlyFromOutside) {
    for (const double z : {0.5, 4.0}) {
        Navigator navigator(scene::look_at({0, -0.9, z}, {0, 0, 0}, y_up), y_up, cube, cube);
        navigator.frame(cube, aspect);
        EXPECT_EQ(navigator.camera().eye.y > 1, z < 1) << z;
    }
}

TEST(Navigator, AnElevationStandsInFrontOfFarHills) {
    Navigator navigator(scene::look_at({1, 2, 4}, {0, 0, 0}, y_up), y_up, {glm::dvec3(-50), glm::dvec3(50)}, cube);
    navigator.look_from(Navigator::Side::front, cube, aspect);
    EXPECT_GT(navigator.camera().eye.z, 1);
    EXPECT_LT(navigator.camera().eye.z, 10);
    EXPECT_GT(navigator.camera().lens.far, 60);
}

TEST(Navigator, ZoomingPassesThroughAWallAndFlyingKeepsPaceWithTheFocus) {
    Navigator navigator(scene::look_at({0, 0, 4}, {0, 0, 0}, y_up), y_up, cube, cube);
    navigator.fly({0.5, 0, 0});
    EXPECT_NEAR(navigator.camera().eye.x, 2, 1e-9);
    for (int turn = 0; turn < 30; ++turn) navigator.zoom(navigator.point_at({0, 0}, aspect), 0.8);
    EXPECT_LT(navigator.camera().eye.z, 0);
}

}  // namespace
}  // namespace cullis::app
