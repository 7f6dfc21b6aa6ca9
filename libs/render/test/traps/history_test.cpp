// State that outlives its frame, its size, its slot or its view, and phases that do each other's work.
#include <algorithm>
#include <format>
#include <list>
#include <ranges>
#include <utility>

#include "trap.hpp"

namespace cullis::render {
namespace {

using HistoryTrap = Trap;
using TieTrap = Trap;

TEST_P(HistoryTrap, nothing_of_one_size_is_left_after_minimising_shrinking_or_growing) {
    add(stage.quad, placed({0, 0, -10}, glm::dvec3(8)));
    add(stage.cube, placed({0, 0, -20}, glm::dvec3(0.5)));
    const InstanceHandle beside = add(stage.cube, placed({18, -18, -20}, glm::dvec3(0.5)));
    const auto draw_at = [&](Size size) {
        SCOPED_TRACE(std::format("{}x{}", size.width, size.height));
        resize(size);
        draw(wide_camera());
        EXPECT_EQ(samples_of(beside) > 0, size.pixels() > 1);
        EXPECT_EQ(instances_drawn(), size.pixels() > 1 ? 2U : 1U);
    };
    draw_at({800, 600});
    for (Renderer& renderer : culled)
        EXPECT_TRUE(testing::throws(Error::Kind::input, "0x0", [&] { renderer.resize({0, 0}); }));
    draw(wide_camera(), 1);
    EXPECT_EQ(instances_drawn(), 2U);
    draw_at({1, 1});
    draw_at({1921, 1081});
}

TEST_P(HistoryTrap, a_slot_that_another_mesh_takes_is_drawn_or_culled_as_that_mesh_whatever_its_last_tenant_was) {
    add(stage.quad, placed({0, -1, -1}, {2, 1, 1}));
    const std::array meshes{stage.cube, stage.add_arm(stage.grey), stage.quad};
    InstanceHandle tenant = add_unplaced(stage.quad);
    // A later slot's meshlets are numbered anew with each tenant.
    const InstanceHandle neighbour = add(meshes[1], placed({-1, 0.5, -2}));
    for (size_t turn = 0; turn < 6; ++turn) {
        SCOPED_TRACE(turn);
        const bool is_hidden = turn % 2 == 0;
        gpu_scene.free_instance(tenant);
        gpu_scene.upload();
        const InstanceHandle next = add(meshes[turn % 3], placed({0.5, is_hidden ? -0.5 : 0.5, -2}, glm::dvec3(0.2)));
        ASSERT_EQ(next.index, std::exchange(tenant, next).index);
        draw(flat_camera());
        EXPECT_EQ(samples_of(tenant) == 0, is_hidden);
        EXPECT_GT(samples_of(neighbour), 0U);
        EXPECT_EQ(instances_drawn(), is_hidden ? 2U : 3U);
    }
}

TEST_P(HistoryTrap, six_cube_faces_and_a_camera_that_share_a_scene_each_keep_their_own_draws) {
    // Each way there is a wall, with a cube in front of it and one behind.
    std::vector<scene::Camera> cameras;
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 ahead(0);
        ahead[face / 2] = face % 2 == 0 ? 1 : -1;
        add(stage.cube, placed(4.0 * ahead, glm::dvec3(0.2 + 0.1 * face)));
        add(stage.cube, placed(10.0 * ahead, 6.0 - 5.9 * glm::abs(ahead)));
        add(stage.cube, placed(20.0 * ahead));
        cameras.push_back(scene::look_at({0, 0, 0}, ahead, {ahead.y, ahead.z, ahead.x}, wide_camera().lens));
    }
    cameras.push_back({.eye = {0.5, 0, 0}});
    std::list<Renderer> views;
    while (views.size() < cameras.size()) views.emplace_back(gpu_scene, GetParam().options(cull::Level::instances));

    for (int frame = 0; frame < frames_to_settle; ++frame) {
        for (auto&& [view, camera] : std::views::zip(views, cameras)) view.render(camera, only_ids);
        for (auto&& [view, camera] : std::views::zip(views, cameras)) {
            unculled.render(camera, only_ids);
            EXPECT_TRUE(same_depth_and_ids(view, unculled)) << "frame " << frame;
        }
    }
    for (Renderer& view : views) EXPECT_EQ(instances_by_phase(view.take_last_stats()), (PhaseCounts{2, 0}));
}

TEST_P(HistoryTrap, as_a_wall_slides_and_the_camera_cuts_phase_one_draws_the_old_and_phase_two_the_new) {
    // Four cubes in a row are too small for `full` to guess at. The cut is to three more.
    for (const double x : {8, 24, 40, 56, 108, 124, 140}) add(stage.cube, over_pixels({x - 1, 31}, {x + 1, 33}, 20));
    const InstanceHandle wall = add(stage.quad, over_pixels({0, 0}, {64, 64}, 10));
    scene::Camera camera = pixel_camera(unculled.size());
    const auto expect_counts = [&](PhaseCounts at_instances, PhaseCounts at_full) {
        draw(camera, 1);
        EXPECT_EQ((std::array{instances_by_phase(stats[0]), instances_by_phase(stats[1])}),
                  (std::array{at_instances, at_full}));
    };
    expect_counts({0, 5}, {1, 0});
    expect_counts({5, 0}, {1, 0});
    expect_counts({1, 0}, {1, 0});
    for (uint32_t shown = 1; shown < 4; ++shown) {
        gpu_scene.move_instance(wall, over_pixels({16 * shown, 0}, {64, 64}, 10));
        expect_counts({shown, 1}, {shown, 1});
        expect_counts({shown + 1, 0}, {shown + 1, 0});
    }
    gpu_scene.move_instance(wall, over_pixels({16, 0}, {64, 64}, 10));
    expect_counts({4, 0}, {4, 0});
    expect_counts({2, 0}, {2, 0});

    camera.eye.x += 100;
    expect_counts({0, 3}, {0, 3});
    expect_counts({3, 0}, {3, 0});
    camera.eye.x -= 100;
    expect_counts({0, 5}, {1, 1});
}

TEST_P(TieTrap, of_three_coincident_quads_the_highest_slot_wins_whichever_arrives_in_phase_two) {
    const scene::Affine here = placed({0, 0, -3}, glm::dvec3(0.15), 20);
    std::array<InstanceHandle, 3> quads;
    std::ranges::generate(quads, [&] { return add(stage.quad, here); });
    for (const InstanceHandle late : quads) {
        SCOPED_TRACE(late.index);
        gpu_scene.move_instance(late, placed({0, 0, 3}));
        draw(wide_camera(), 1);
        gpu_scene.move_instance(late, here);
        draw(wide_camera(), 1);
        for (const FrameStats& level : stats) EXPECT_EQ(instances_by_phase(level), (PhaseCounts{2, 1}));
        EXPECT_EQ(samples_of(quads[0]) + samples_of(quads[1]), 0U);
        EXPECT_GT(samples_of(quads[2]), 0U);
    }
}

INSTANTIATE_TEST_SUITE_P(Of, HistoryTrap, each_rasteriser_with(1), drawing_name);
INSTANTIATE_TEST_SUITE_P(Of, TieTrap, ::testing::Values(Drawing{Raster::compute, 4}), drawing_name);

}  // namespace
}  // namespace cullis::render
