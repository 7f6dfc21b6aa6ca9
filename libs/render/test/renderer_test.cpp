#include <algorithm>
#include <numeric>
#include <utility>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

using enum Error::Kind;
using testing::throws;

class Frames : public RenderTest {
protected:
    Frames() { gpu_scene.add_instance(add_cube(grey), placed({0.5, -1.5, -4}, glm::dvec3(1), 30)); }

    Renderer renderer{gpu_scene, {.size = {16, 16}}};
};

TEST_F(Frames, a_resized_renderer_draws_what_a_new_one_does) {
    for (const Size size : {Size{80, 60}, {1, 1}, {193, 109}, {3, 700}}) {
        renderer.render(wide_camera());
        renderer.resize(size);
        renderer.render(wide_camera());
        Renderer fresh(gpu_scene, {.size = size});
        fresh.render(wide_camera());
        EXPECT_EQ(describe_differences(renderer, fresh), "");
    }
}

TEST_F(Frames, a_comparison_says_where_two_frames_differ) {
    Renderer other(gpu_scene, {.size = {16, 16}});
    renderer.render(wide_camera());
    gpu_scene.add_instance(quad, placed({-2.5, 5.5, -8}, glm::dvec3(0.5)));
    other.render(wide_camera());
    const std::string differences = describe_differences(renderer, other);
    EXPECT_TRUE(differences.contains("colour differs in 1 of 256 values, first at pixel (5, 2)")) << differences;
    EXPECT_TRUE(differences.contains("depth differs in 4 of 1024 values")) << differences;
    EXPECT_TRUE(differences.contains("id differs in 4 of 1024 values, first at pixel (5, 2): 4294967295 against 1"));
}

TEST_F(Frames, stats_come_in_order_and_the_last_eight_are_kept) {
    EXPECT_FALSE(renderer.take_stats());
    for (int frame = 0; frame < 20; ++frame) renderer.render(wide_camera());
    renderer.finish();

    std::vector<uint64_t> frames;
    while (const std::optional<FrameStats> stats = renderer.take_stats()) {
        frames.push_back(stats->frame);
        EXPECT_EQ(stats->phases[0].triangles_drawn, 12U);
        EXPECT_GT(stats->pass_ms[std::to_underlying(Pass::raster_phase_one)], 0);
        EXPECT_DOUBLE_EQ(stats->gpu_ms, std::accumulate(stats->pass_ms.begin(), stats->pass_ms.end(), 0.0));
    }
    EXPECT_EQ(frames, (std::vector<uint64_t>{12, 13, 14, 15, 16, 17, 18, 19}));
}

TEST_F(Frames, images_are_read_only_from_a_frame_that_made_them) {
    EXPECT_TRUE(throws(contract, "no frame", [&] { renderer.read_depth(); }));
    renderer.render(wide_camera(), {.shade = false});
    EXPECT_GT(std::ranges::count(renderer.read_ids(), 0), 0);
    EXPECT_TRUE(throws(contract, "no shaded frame", [&] { renderer.read_colour(); }));
}

TEST_F(Frames, bad_sizes_and_cameras_are_refused_and_the_renderer_goes_on) {
    EXPECT_TRUE(throws(input, "1 or 4", [&] { const Renderer two(gpu_scene, {.samples = 2}); }));
    EXPECT_TRUE(throws(input, "0x5", [&] { renderer.resize({0, 5}); }));
    EXPECT_TRUE(throws(input, "16384", [&] { renderer.resize({16385, 1}); }));
    EXPECT_TRUE(throws(input, "near", [&] { renderer.render({.lens{.near = 0}}); }));
    EXPECT_TRUE(throws(input, "past the limit", [&] { renderer.render({.eye = {1e11, 0, 0}}); }));
    renderer.render(wide_camera());
    EXPECT_EQ(last_stats(renderer).instances_drawn(), 1U);
}

}  // namespace
}  // namespace cullis::render
