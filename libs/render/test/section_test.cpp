#include <algorithm>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

class Sections : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    Renderer renderer{gpu_scene, {.size = {64, 64}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Sections, what_is_cut_away_hides_nothing_and_is_itself_culled) {
    gpu_scene.add_instance(quad, placed({0, 0, -1}, glm::dvec3(2)));
    gpu_scene.add_instance(quad, placed({0, 0, -9}));
    for (int frame = 0; frame < 2; ++frame) renderer.render(wide_camera());
    const FrameOptions cut{.section = Section{{0, 0, 2}, -2}};
    draw_and_compare(renderer, wide_camera(), cut);
    EXPECT_EQ(renderer.read_ids()[32 * 64 + 32], 1U);
    EXPECT_EQ(renderer.read_ids()[0], no_id);
    EXPECT_EQ(renderer.render_whole(wide_camera(), cut).instances_drawn(), 1U);
}

TEST_P(Sections, a_plane_cuts_walls_and_glass_at_the_same_place_far_from_the_origin) {
    const glm::dvec3 far_out(6.4e6, 0, 0);
    const MaterialHandle glass =
        gpu_scene.add_material({.base_colour = {1, 0, 0}, .alpha_mode = scene::AlphaMode::blend, .unlit = true});
    gpu_scene.add_instance(quad, placed(far_out + glm::dvec3(0, 4, -4), glm::dvec3(4)));
    gpu_scene.add_instance(quad, placed(far_out + glm::dvec3(0, -4, -4), glm::dvec3(4)), glass);
    scene::Camera camera = wide_camera();
    camera.eye = far_out;
    draw_and_compare(renderer, camera, {.section = Section{{1, 0, 0}, far_out.x + 2}});
    for (int x = 0; x < 64; ++x) {
        EXPECT_EQ(renderer.read_ids()[8 * 64 + x] == 0, x < 48) << x;
        EXPECT_EQ(bool(shows(renderer.read_colour()[56 * 64 + x], {1, 0, 0})), x < 48) << x;
    }
}

TEST_P(Sections, a_plan_outlines_walls_that_it_sees_edge_on_and_keeps_a_floor_in_its_plane) {
    gpu_scene.add_instance(add_cube(grey), placed({0, 0, -3}, {0.51, 0.51, 1}));
    const InstanceHandle floor = gpu_scene.add_instance(quad, placed({0, 0, -3}), add_glowing(glm::vec3(0.5F)));
    draw_and_compare(renderer, flat_camera(), {.section = Section{{0, 0, 1}, -3}});
    EXPECT_EQ(std::ranges::count(renderer.read_ids(), floor.index), 64 * 64);
    for (int x = 0; x < 64; ++x) EXPECT_EQ(renderer.read_colour()[32 * 64 + x][0] < 30, x == 15 || x == 48) << x;
}

TEST_P(Sections, culling_changes_nothing_under_any_plane) {
    testing::Random random(1);
    const auto point = [&] { return glm::dvec3(random.between(-6, 6), random.between(-6, 6), random.between(-12, 0)); };
    const MeshHandle cube = add_cube(two_sided);
    for (int i = 0; i < 200; ++i) gpu_scene.add_instance(cube, placed(point(), glm::dvec3(0.4), random.between(0, 90)));
    Renderer culled(gpu_scene, {.size = {48, 40}, .switches = {.raster = GetParam()}});
    Renderer unculled(gpu_scene, {.size = {48, 40}, .switches = {cull::Level::off, GetParam()}});
    for (int frame = 0; frame < 30; ++frame) {
        const glm::dvec3 normal = glm::normalize(point() - point());
        const FrameOptions cut{.ids = true, .section = Section{normal, glm::dot(normal, point())}};
        for (Renderer* one : {&culled, &unculled}) one->render_whole(frame % 3 ? wide_camera() : flat_camera(), cut);
        EXPECT_EQ(compare_frames(culled, unculled).faults, "") << frame;
    }
}

TEST_P(Sections, a_hidden_instance_is_in_no_image_and_hides_nothing) {
    const InstanceHandle wall = gpu_scene.add_instance(quad, placed({0, 0, -1}));
    gpu_scene.add_instance(quad, placed({0, 0, -9}));
    for (const bool hidden : {false, true, false}) {
        gpu_scene.set_hidden(wall, hidden);
        draw_and_compare(renderer, wide_camera());
        EXPECT_EQ(renderer.read_ids()[32 * 64 + 32], hidden ? 1U : 0U);
    }
}

INSTANTIATE_TEST_SUITE_P(Raster, Sections, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
