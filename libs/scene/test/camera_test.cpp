#include "cullis/scene/camera.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "cullis/error.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

constexpr Lens::Kind orthographic = Lens::Kind::orthographic;

bool sees(const Camera& camera, double aspect, const glm::dvec3& point) {
    const glm::dvec3 in_view = glm::transpose(camera.world_from_view) * (point - camera.eye);
    const glm::dvec4 clip = camera.lens.clip_from_view(aspect) * glm::dvec4(in_view, 1);
    return std::abs(clip.x) <= clip.w && std::abs(clip.y) <= clip.w && clip.z <= clip.w;
}

TEST(Lens, perspective_has_reversed_depth_and_y_down) {
    const Lens lens{.vertical_fov_rad = glm::radians(90.0), .near = 0.5};
    EXPECT_TRUE(near(lens.clip_from_view(2) * glm::dvec4(20, 10, -10, 1), {10, -10, 0.5, 10}));
    EXPECT_DOUBLE_EQ(lens.distance_at(0.05), 10);
}

TEST(Lens, orthographic_maps_near_to_one_and_far_to_zero) {
    const Lens lens{.kind = orthographic, .height = 4, .near = 1, .far = 5};
    EXPECT_TRUE(near(lens.clip_from_view(2) * glm::dvec4(4, 2, -1, 1), {1, -1, 1, 1}));
    EXPECT_TRUE(near(lens.clip_from_view(2) * glm::dvec4(0, -1, -5, 1), {0, 0.5, 0, 1}));
    EXPECT_DOUBLE_EQ(lens.distance_at(0.25), 4);
}

TEST(Lens, a_pinhole_projects_as_computer_vision_has_it_and_converts_back) {
    const Pinhole pinhole{.fx = 500, .fy = 400, .cx = 300, .cy = 260};
    for (const double first_centre : {0.0, 0.5}) {
        const PixelGrid grid{{640, 480}, first_centre};
        const Lens lens = lens_of(pinhole, grid);
        const glm::dvec4 clip = lens.clip_from_view(640.0 / 480) * glm::dvec4(1, 2, -10, 1);
        const glm::dvec2 pixel = (glm::dvec2(clip) / clip.w + 1.0) / 2.0 * grid.size - 0.5 + first_centre;
        EXPECT_TRUE(near(glm::dvec3(pixel, 0), {300 + 50, 260 - 80, 0}));
        const auto [fx, fy, cx, cy] = pinhole_of(lens, grid);
        EXPECT_TRUE(near(glm::dvec4(fx, fy, cx, cy), {500, 400, 300, 260}));
    }
}

TEST(Lens, numbers_out_of_range_are_refused) {
    EXPECT_NO_THROW(Lens{}.validate());
    EXPECT_NO_THROW((Lens{.kind = orthographic, .near = 0}.validate()));
    for (const Lens& lens : {Lens{.vertical_fov_rad = 0}, Lens{.vertical_fov_rad = 3.2}, Lens{.vertical_fov_rad = NAN},
                             Lens{.near = 0}, Lens{.principal_point = {NAN, 0}}, Lens{.pixel_aspect = 0},
                             Lens{.near = INFINITY}, Lens{.kind = orthographic, .height = 0},
                             Lens{.kind = orthographic, .near = -1}, Lens{.kind = orthographic, .near = 2, .far = 2}})
        EXPECT_THROW(lens.validate(), Error);
}

TEST(Camera, it_looks_down_its_negative_z_at_the_target) {
    const Camera camera = look_at({1, 2, 3}, {6, 2, 3}, {1, 7, 0});
    EXPECT_TRUE(near(camera.world_from_view[0], {0, 0, 1}));
    EXPECT_TRUE(near(camera.world_from_view[1], {0, 1, 0}));
    EXPECT_TRUE(near(camera.world_from_view[2], {-1, 0, 0}));
}

TEST(Camera, a_view_with_no_direction_or_no_up_is_refused) {
    EXPECT_THROW(look_at({1, 2, 3}, {1, 2, 3}, {0, 1, 0}), Error);
    EXPECT_THROW(look_at({0, 5, 0}, {0, 0, 0}, {0, 1, 0}), Error);
    EXPECT_THROW(look_at({0, 0, 5}, {0, 0, 0}, {0, 0, 0}), Error);
    EXPECT_THROW(look_at({NAN, 0, 5}, {0, 0, 0}, {0, 1, 0}), Error);
}

TEST(Camera, a_rounded_rotation_is_mended_once_and_for_all) {
    for (int step = 1; step < 200; ++step) {
        const glm::dmat3 exact = look_at({std::sin(step), std::cos(3 * step), 0.7}, {}, {1, step, 0}).world_from_view;
        const auto rounded = [&](int axis) { return glm::round(exact[axis] * 1000.0) / 1000.0; };
        const glm::dmat3 mended = nearest_rotation({rounded(0), rounded(1), rounded(2)});
        EXPECT_TRUE(near(glm::cross(mended[0], mended[1]), mended[2]));
        for (int axis = 0; axis < 3; ++axis) EXPECT_LT(glm::distance(mended[axis], exact[axis]), 1e-3);
        EXPECT_TRUE(nearest_rotation(mended) == mended);
    }
}

TEST(Camera, a_matrix_that_scales_shears_or_mirrors_is_no_rotation) {
    for (const glm::dmat3& matrix :
         {glm::dmat3(1.01), glm::dmat3(0), glm::dmat3(NAN), glm::dmat3(-1), glm::dmat3(1, 0, 0, 0.01, 1, 0, 0, 0, 1)})
        EXPECT_THROW(nearest_rotation(matrix), Error);
}

TEST(Camera, framing_sees_every_corner_from_above_at_every_angle) {
    const WorldBox box{{1e5, -3, 10}, {1e5 + 40, 9, 15}};
    for (const glm::dvec3 up : {glm::dvec3(0, 1, 0), glm::dvec3(0, 0, 2)}) {
        for (const double aspect : {0.4, 2.5}) {
            const double distance = glm::distance(framing_eye(box, {}, aspect, up, 0), box.centre());
            for (int orbit_rad = 0; orbit_rad < 7; ++orbit_rad) {
                const Camera camera = look_at(framing_eye(box, {}, aspect, up, orbit_rad), box.centre(), up);
                EXPECT_NEAR(glm::distance(camera.eye, box.centre()), distance, 1e-6);
                EXPECT_GT(glm::dot(camera.eye - box.centre(), up), 0);
                for (int i = 0; i < 8; ++i)
                    EXPECT_TRUE(sees(camera, aspect, glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4))));
            }
        }
    }
}

TEST(Camera, empty_bounds_are_framed_as_a_unit_box) {
    const WorldBox unit{glm::dvec3(-0.5), glm::dvec3(0.5)};
    EXPECT_TRUE(near(framing_eye({}, {}, 1, {0, 1, 0}, 1), framing_eye(unit, {}, 1, {0, 1, 0}, 1)));
}

}  // namespace
}  // namespace cullis::scene
