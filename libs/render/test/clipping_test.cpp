#include <algorithm>

#include "render_test.hpp"

namespace cullis::render {
namespace {

using Clipping = RenderTest;
class Facing : public RenderTest, public ::testing::WithParamInterface<Raster> {};

TEST_F(Clipping, a_floor_that_runs_from_behind_the_camera_to_the_horizon_has_its_true_depth) {
    const std::vector<glm::vec3> floor{{-1e4, 0, 1e4}, {1e4, 0, 1e4}, {0, 0, -1e4}};
    gpu_scene.add_instance(add_triangles(floor, grey), placed({0, -2, 0}));
    Renderer renderer(gpu_scene, {.size = {64, 200}, .samples = 1});
    renderer.render(wide_camera(), with_ids);

    const std::span<const float> depths = renderer.read_depth();
    for (size_t row = 0; row < 200; ++row) {
        const double drop = (static_cast<double>(row) + 0.5) / 100 - 1;
        for (size_t column = 0; column < 64; ++column) {
            // Depth is near / distance, and the distance is 2 / drop. Snapping moves the horizon by up to 1/512 pixel.
            ASSERT_NEAR(depths[row * 64 + column], std::max(0.1 * drop / 2, 0.0), drop > 0 ? 2e-6 : 0) << "row " << row;
        }
    }
}

TEST_F(Clipping, what_is_nearer_than_the_near_plane_is_cut_away) {
    // The quad crosses the near plane along the image's middle, with its right half in front of it.
    gpu_scene.add_instance(quad, placed({0, 0, -1}, glm::dvec3(100), -20));
    Renderer renderer(gpu_scene, {.size = {32, 32}, .samples = 1});
    scene::Camera camera = wide_camera();
    camera.lens.near = 1;
    renderer.render(camera, with_ids);

    const std::span<const uint32_t> ids = renderer.read_ids();
    for (size_t pixel = 0; pixel < ids.size(); ++pixel) ASSERT_EQ(ids[pixel], pixel % 32 < 16 ? 0 : no_id) << pixel;
}

TEST_F(Clipping, an_orthographic_view_ends_at_its_far_plane) {
    gpu_scene.add_instance(quad, placed({0, 0, -10}, glm::dvec3(100), -20));
    Renderer renderer(gpu_scene, {.size = {32, 32}, .samples = 1});
    renderer.render({.lens{.kind = scene::Lens::Kind::orthographic, .height = 2, .far = 10}}, with_ids);

    const std::span<const uint32_t> ids = renderer.read_ids();
    for (size_t pixel = 0; pixel < ids.size(); ++pixel) ASSERT_EQ(ids[pixel], pixel % 32 < 16 ? no_id : 0) << pixel;
}

TEST_P(Facing, a_back_is_drawn_only_if_its_material_is_double_sided_and_mirroring_keeps_the_front) {
    Renderer renderer(gpu_scene, {.size = {8, 8}, .samples = 1, .switches = {.raster = GetParam()}});
    const InstanceHandle subject = gpu_scene.add_instance(quad, placed({0, 0, 0}));
    const auto is_drawn = [&](const glm::dvec3& scale, double yaw_deg) {
        gpu_scene.move_instance(subject, placed({0, 0, -2}, scale, yaw_deg));
        renderer.render(wide_camera(), with_ids);
        return renderer.read_ids()[4 * 8 + 4] == subject.index;
    };
    for (const glm::dvec3 scale : {glm::dvec3(1, 1, 1), {-1, 1, 1}, {-1, -1, 1}, {-1, 1, 1e-25}, {1, 1, 0}}) {
        gpu_scene.set_material(subject, std::nullopt);
        EXPECT_TRUE(is_drawn(scale, 0));
        EXPECT_FALSE(is_drawn(scale, 180));
        gpu_scene.set_material(subject, two_sided);
        EXPECT_TRUE(is_drawn(scale, 0));
        EXPECT_TRUE(is_drawn(scale, 180));
    }
}

TEST_P(Facing, a_mirrored_cube_looks_like_a_plain_one) {
    Renderer plain(gpu_scene, {.size = {32, 32}, .samples = 1, .switches = {.raster = GetParam()}});
    Renderer mirrored(gpu_scene, {.size = {32, 32}, .samples = 1, .switches = {.raster = GetParam()}});
    const InstanceHandle cube = gpu_scene.add_instance(add_cube(grey), placed({0.3, -2, -4}, {1, 1, 1}, 30));
    plain.render(wide_camera(), with_ids);
    gpu_scene.move_instance(cube, placed({0.3, -2, -4}, {-1, 1, 1}, 30));
    mirrored.render(wide_camera(), with_ids);

    EXPECT_GT(std::ranges::count(plain.read_ids(), cube.index), 50);
    EXPECT_TRUE(std::ranges::equal(plain.read_colour(), mirrored.read_colour()));
}

INSTANTIATE_TEST_SUITE_P(Rasterisers, Facing, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
