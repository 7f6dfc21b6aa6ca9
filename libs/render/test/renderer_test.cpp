#include <algorithm>
#include <numeric>
#include <utility>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

constexpr Error::Kind contract = Error::Kind::contract;
constexpr Error::Kind input = Error::Kind::input;
using testing::throws;

class Frames : public RenderTest {
protected:
    Frames() { gpu_scene.add_instance(add_cube(grey), placed({0.5, -1.5, -4}, glm::dvec3(1), 30)); }

    Renderer renderer{gpu_scene, {.size = {16, 16}}};
};

TEST_F(Frames, a_resized_renderer_draws_what_a_new_one_does) {
    for (const Size size : {Size{80, 60}, {1, 1}, {193, 109}, {3, 700}}) {
        renderer.render(wide_camera(), with_ids);
        renderer.resize(size);
        renderer.render(wide_camera(), with_ids);
        Renderer fresh(gpu_scene, {.size = size});
        fresh.render(wide_camera(), with_ids);
        EXPECT_EQ(compare_frames(renderer, fresh).faults, "");
    }
}

TEST_F(Frames, a_comparison_says_where_two_frames_differ) {
    Renderer other(gpu_scene, {.size = {16, 16}});
    renderer.render(wide_camera(), with_ids);
    gpu_scene.add_instance(quad, placed({-2.5, 5.5, -8}, glm::dvec3(0.5)));
    other.render(wide_camera(), with_ids);
    const std::string differences = compare_frames(renderer, other).faults;
    EXPECT_TRUE(differences.starts_with("1 pixel wrong, first (5, 2)")) << differences;
    EXPECT_TRUE(differences.ends_with("id [1, 1, 1, 1]")) << differences;
}

TEST_F(Frames, with_the_hardware_rasteriser_a_tie_in_depth_is_reported_but_is_no_fault) {
    Renderer first(gpu_scene, {.size = {16, 16}, .switches = {.raster = Raster::hardware}});
    Renderer second(gpu_scene, {.size = {16, 16}, .switches = {.raster = Raster::hardware}});
    const scene::Affine here = placed({-3, 5, -8});
    gpu_scene.add_instance(quad, here);
    first.render(wide_camera(), with_ids);
    const InstanceHandle twin = gpu_scene.add_instance(quad, here, add_glowing({1, 0, 0}));
    second.render(wide_camera(), with_ids);
    EXPECT_EQ(compare_frames(first, second).faults, "");
    EXPECT_TRUE(compare_frames(first, second).exceptions.starts_with("4 pixels tied in depth"));

    gpu_scene.move_instance(twin, placed({-3, 5, -7.999}));
    second.render(wide_camera(), with_ids);
    EXPECT_TRUE(compare_frames(first, second).faults.starts_with("4 pixels wrong"));
}

TEST_F(Frames, a_device_without_64_bit_atomics_falls_back_to_hardware_and_refuses_compute_by_name) {
    gpu::PhysicalDevice lesser = device.physical();
    lesser.features.vulkan10.features.shaderInt64 = lesser.features.vulkan12.shaderBufferInt64Atomics = VK_FALSE;
    lesser.lacks.for_compute_raster = {"shaderInt64", "shaderBufferInt64Atomics"};
    gpu::Device lesser_device(instance, lesser);
    GpuScene lesser_scene(lesser_device);
    const MaterialHandle material = lesser_scene.add_material({});
    const scene::Primitive triangle{{{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}}, {0, 1, 2}};
    const InstanceHandle moved = lesser_scene.add_instance(
        lesser_scene.add_mesh(scene::cook({&triangle, 1}), {&material, 1}), placed({0, 0, 2}));
    lesser_scene.upload();
    lesser_scene.move_instance(moved, placed({0, 0, -2}));

    Renderer fallback(lesser_scene, {.size = {16, 16}});
    EXPECT_EQ(fallback.raster(), Raster::hardware);
    EXPECT_EQ(fallback.render_whole(wide_camera()).instances_drawn(), 1U);
    EXPECT_TRUE(throws(Error::Kind::device, "lacks shaderInt64, shaderBufferInt64Atomics",
                       [&] { const Renderer refused(lesser_scene, {.switches = {.raster = Raster::compute}}); }));
}

TEST_F(Frames, stats_come_in_order_and_the_last_eight_are_kept) {
    EXPECT_FALSE(renderer.take_stats());
    for (int frame = 0; frame < 20; ++frame) renderer.render(wide_camera(), with_ids);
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
    renderer.render(wide_camera(), {.colour = false, .ids = true});
    EXPECT_GT(std::ranges::count(renderer.read_ids(), 0), 0);
    EXPECT_TRUE(throws(contract, "colour", [&] { renderer.read_colour(); }));
    renderer.render(wide_camera());
    EXPECT_TRUE(throws(contract, "no ids", [&] { renderer.read_ids(); }));
}

TEST_F(Frames, images_that_were_started_are_the_last_frames_and_so_are_the_rest) {
    scene::Camera away = wide_camera();
    away.eye.z = -9;
    Renderer plain(gpu_scene, {.size = renderer.size()});
    for (const scene::Camera& camera : {wide_camera(), away, wide_camera()}) {
        renderer.render(away, with_ids);
        renderer.start_reading({.colour = true, .depth = true, .ids = true});
        renderer.render(camera, with_ids);
        renderer.start_reading({.colour = true, .ids = true});
        plain.render(camera, with_ids);
        EXPECT_TRUE(std::ranges::equal(renderer.read_colour(), plain.read_colour()));
        EXPECT_TRUE(std::ranges::equal(renderer.read_depth(), plain.read_depth()));
        EXPECT_TRUE(std::ranges::equal(renderer.read_ids(), plain.read_ids()));
        EXPECT_EQ(std::ranges::contains(renderer.read_ids(), 0), camera.eye.z == 0);
    }
}

TEST_F(Frames, bad_sizes_and_cameras_are_refused_and_the_renderer_goes_on) {
    EXPECT_TRUE(throws(input, "1 or 4", [&] { const Renderer two(gpu_scene, {.samples = 2}); }));
    EXPECT_TRUE(throws(input, "0x5", [&] { renderer.resize({0, 5}); }));
    EXPECT_TRUE(throws(input, "16384", [&] { renderer.resize({16385, 1}); }));
    EXPECT_TRUE(throws(input, "near", [&] { renderer.render({.lens{.near = 0}}); }));
    EXPECT_TRUE(throws(input, "past the limit", [&] { renderer.render({.eye = {1e11, 0, 0}}); }));
    renderer.render(wide_camera(), with_ids);
    EXPECT_EQ(renderer.take_last_stats().instances_drawn(), 1U);
}

}  // namespace
}  // namespace cullis::render
