// Bounds that are projected wrongly, compared wrongly or out of date.
#include <algorithm>
#include <cmath>
#include <format>

#include "trap.hpp"

namespace cullis::render {
namespace {

class BoundsTrap : public Trap {
protected:
    /// It fills the view of a camera that looks along -z.
    InstanceHandle add_wall(double distance) {
        return add(stage.quad, placed({0, 0, -distance}, glm::dvec3(5 * distance)));
    }
};

TEST_P(BoundsTrap, a_box_around_the_camera_and_a_beam_from_behind_it_are_drawn_though_they_end_behind_a_wall) {
    add_wall(5);
    add(stage.cube, placed({0.5, -0.5, -13}, {0.2, 0.2, 7}));
    const InstanceHandle box = add(stage.cube, placed({0, 0, 0}), stage.two_sided);
    const InstanceHandle beam = add_unplaced(stage.cube);
    // The near plane is at -0.1.
    for (const double rear : {30.0, 5.0, 0.05, 0.0, -0.05, -0.099}) {
        SCOPED_TRACE(rear);
        const double middle = (rear - 20) / 2;
        gpu_scene.move_instance(box, placed({0, 0, middle}, {2, 2, rear - middle}));
        gpu_scene.move_instance(beam, placed({0.5, -0.5, middle}, {0.2, 0.2, rear - middle}));
        draw(wide_camera());
        EXPECT_GT(samples_of(box), 0U);
        EXPECT_GT(samples_of(beam), 0U);
        EXPECT_EQ(instances_drawn(), 3U);
    }
}

TEST_P(BoundsTrap, at_the_edge_of_a_wide_view_a_long_turned_box_is_drawn_only_once_it_pokes_through_a_wall) {
    add_wall(10);
    const InstanceHandle box = add_unplaced(stage.cube);
    // Its nearest corner reaches the wall at 22.6°, where it is far more distant than the wall's middle.
    for (const double yaw_deg : {0.0, 21.0, 27.0, 60.0, 21.0}) {
        SCOPED_TRACE(yaw_deg);
        gpu_scene.move_instance(box, placed({12, 0, -12}, {4, 0.5, 0.5}, yaw_deg));
        draw({.lens{.vertical_fov_rad = glm::radians(110.0)}});
        EXPECT_EQ(samples_of(box) > 0, yaw_deg > 22.6);
        EXPECT_EQ(instances_drawn(), yaw_deg > 22.6 ? 2U : 1U);
    }
}

TEST_P(BoundsTrap, an_orthographic_view_of_touching_tiles_has_no_hole_at_any_zoom_or_angle) {
    constexpr uint32_t tiles = 64;
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        const glm::dvec2 place(glm::uvec2(tile % 8, tile / 8));
        add(stage.cube, placed({place.x - 3.5, -0.05, place.y - 3.5}, {0.5, 0.05, 0.5}));
    }
    // These outnumber the tiles, so the count tells whether they are culled.
    std::vector<InstanceHandle> below(tiles + 1);
    std::ranges::generate(below, [&] { return add_unplaced(stage.quad); });

    for (const double height : {0.3, 3.0, 20.0}) {
        for (int step = 0; step < 8; ++step) {
            SCOPED_TRACE(std::format("height {}, step {}", height, step));
            const double orbit_rad = glm::radians(45.0 * step + step % 2 * 10);
            const glm::dvec3 eye(20 * std::sin(orbit_rad), 12 + 8 * step, 20 * std::cos(orbit_rad));
            for (const InstanceHandle one : below) gpu_scene.move_instance(one, placed(-0.3 * eye, glm::dvec3(0.1)));
            draw(
                scene::look_at(eye, {0, 0, 0}, {0, 1, 0}, {.kind = scene::Lens::Kind::orthographic, .height = height}));
            EXPECT_LE(instances_drawn(), tiles);
            if (height < 4) {
                EXPECT_EQ(std::ranges::count(culled.back().read_ids(), no_id), 0);
            }
        }
    }
}

TEST_P(BoundsTrap, flat_quads_that_face_the_camera_never_hide_themselves) {
    // Four meet in the middle of the view and fill it, and a fifth is behind them.
    constexpr std::array<glm::dvec3, 5> places{{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {0, 0, -2}}};
    std::array<InstanceHandle, places.size()> quads;
    std::ranges::generate(quads, [&] { return add_unplaced(stage.quad); });

    for (const scene::Camera& camera : {wide_camera(), flat_camera()}) {
        for (const double distance : {1.1, 3.0, 417.0}) {
            SCOPED_TRACE(distance);
            for (size_t i = 0; i < quads.size(); ++i)
                gpu_scene.move_instance(quads[i], placed(places[i] * distance, glm::dvec3(distance)));
            draw(camera, 10);
            for (const FrameStats& level : stats) EXPECT_EQ(instances_by_phase(level), (PhaseCounts{4, 0}));
        }
    }
}

TEST_P(BoundsTrap, a_poster_a_millimetre_off_a_wall_is_drawn_in_front_and_culled_behind_however_far_out) {
    const InstanceHandle wall = add_unplaced(stage.quad);
    const InstanceHandle in_front = add_unplaced(stage.quad);
    const InstanceHandle behind = add_unplaced(stage.quad);
    for (const double out_m : {0.0, 100e3, 6400e3}) {
        SCOPED_TRACE(out_m);
        // No float holds this place, and the wall and each poster have anchors of their own.
        const glm::dvec3 eye = glm::dvec3(out_m, 0, -out_m) + glm::dvec3(7.9, 0.3, -4.0005);
        gpu_scene.move_instance(wall, placed(eye + glm::dvec3(0, 0, -4), glm::dvec3(20)));
        gpu_scene.move_instance(in_front, placed(eye + glm::dvec3(1, 0, -3.999), glm::dvec3(0.5)));
        gpu_scene.move_instance(behind, placed(eye + glm::dvec3(1, 2, -4.001), glm::dvec3(0.5)));
        draw({.eye = eye, .lens = wide_camera().lens});
        EXPECT_EQ(samples_of(in_front), 64 * GetParam().samples);
        EXPECT_EQ(instances_drawn(), 2U);

        draw(scene::look_at(eye + glm::dvec3(-2, 1, -2), eye + glm::dvec3(1, 0, -4), {0, 1, 0}));
        EXPECT_GT(samples_of(in_front), 64 * GetParam().samples);
    }
}

TEST_P(BoundsTrap, a_skinned_arm_that_swings_out_from_behind_a_wall_is_drawn_and_then_culled_again) {
    add(stage.quad, placed({0, -1, -1}, {2, 1, 1}));
    const InstanceHandle arm = add(stage.add_arm(stage.grey), placed({0, -0.7, -2}));
    for (const double height : {0.0, 1.5, 0.0}) {
        SCOPED_TRACE(height);
        stage.pose_arm(arm, scene::Affine(1), placed({0, height, 0}));
        draw(flat_camera());
        EXPECT_EQ(samples_of(arm) > 0, height > 0);
        EXPECT_EQ(instances_drawn(), height > 0 ? 2U : 1U);
    }
}

INSTANTIATE_TEST_SUITE_P(Of, BoundsTrap, each_rasteriser_with(4), drawing_name);

}  // namespace
}  // namespace cullis::render
