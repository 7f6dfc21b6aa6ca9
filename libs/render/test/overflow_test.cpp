#include <algorithm>

#include "render_test.hpp"

namespace cullis::render {
namespace {

/// 70,000 instances of one triangle, of which only the first and the last are in view.
class Overflow : public RenderTest {
protected:
    static constexpr uint32_t count = 70'000;

    Overflow() {
        const MeshHandle triangle = add_triangles({{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, grey);
        gpu_scene.add_instance(triangle, placed({-1.5, 0, -4}));
        for (uint32_t slot = 1; slot + 1 < count; ++slot) gpu_scene.add_instance(triangle, placed({0, 0, 4}));
        last = gpu_scene.add_instance(triangle, placed({1.5, 0, -4}));
        mesh = triangle;
    }

    RendererOptions options(cull::Level level, uint32_t first_triangles, uint32_t max_triangles) {
        return {
            .size = {16, 16},
            .samples = 1,
            .switches = {level, Raster::hardware},
            .first_packed_triangles = first_triangles,
            .max_packed_triangles = max_triangles,
            .on_warning = [this](std::string_view) { ++warnings; },
        };
    }

    static FrameStats draw(Renderer& renderer) {
        renderer.render(wide_camera(), with_ids);
        return renderer.take_last_stats();
    }

    MeshHandle mesh;
    InstanceHandle last;
    int warnings = 0;
};

TEST_F(Overflow, a_draw_that_holds_all_but_one_drops_the_last_and_warns_once_until_a_frame_has_room) {
    Renderer renderer(gpu_scene, options(cull::Level::off, count - 1, count - 1));
    const FrameStats full = draw(renderer);
    EXPECT_EQ(full.instances_drawn(), count - 1);
    EXPECT_EQ(full.instances_overflowed, 1U);
    EXPECT_GT(std::ranges::count(renderer.read_ids(), 0), 0);
    EXPECT_EQ(std::ranges::count(renderer.read_ids(), last.index), 0);
    draw(renderer);
    EXPECT_EQ(warnings, 1);

    gpu_scene.free_instance(last);
    EXPECT_EQ(draw(renderer).instances_overflowed, 0U);
    EXPECT_EQ(warnings, 1);
    gpu_scene.add_instance(mesh, placed({0, 0, 4}));
    draw(renderer);
    EXPECT_EQ(warnings, 2);
}

TEST_F(Overflow, with_culling_the_two_in_view_fit_and_nothing_warns) {
    Renderer renderer(gpu_scene, options(cull::Level::instances, count - 1, count - 1));
    const FrameStats stats = draw(renderer);
    EXPECT_EQ(stats.instances_drawn(), 2U);
    EXPECT_EQ(stats.instances_overflowed, 0U);
    EXPECT_EQ(warnings, 0);
}

TEST_F(Overflow, the_renderer_grows_after_a_frame_that_overflowed) {
    Renderer renderer(gpu_scene, options(cull::Level::off, 10, cull::max_packed_triangles));
    EXPECT_EQ(draw(renderer).instances_overflowed, count - 10);
    EXPECT_EQ(draw(renderer).instances_overflowed, 0U);
}

TEST_F(Overflow, a_whole_frame_is_drawn_again_until_it_fits_or_else_fails) {
    Renderer growing(gpu_scene, options(cull::Level::off, 10, count));
    EXPECT_EQ(growing.render_whole(wide_camera(), with_ids).instances_drawn(), count);
    EXPECT_GT(std::ranges::count(growing.read_ids(), last.index), 0);

    Renderer capped(gpu_scene, options(cull::Level::off, 10, count - 1));
    EXPECT_TRUE(testing::throws(Error::Kind::device, "grow no more", [&] { capped.render_whole(wide_camera()); }));
}

TEST_F(Overflow, draw_calls_follow_the_bins_and_not_the_instances) {
    Renderer renderer(gpu_scene, options(cull::Level::off, count + 2, count + 2));
    // For each bin in use: each phase into depth, and each in the lit pass.
    EXPECT_EQ(renderer.render_whole(wide_camera()).draw_calls, 4U);
    gpu_scene.add_instance(quad, placed({0, 0, -50}), two_sided);
    EXPECT_EQ(renderer.render_whole(wide_camera()).draw_calls, 8U);
}

}  // namespace
}  // namespace cullis::render
