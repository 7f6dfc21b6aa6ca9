#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>

#include "churn.hpp"
#include "cullis/gpu/bundled_drivers.hpp"
#include "cullis/render/compare.hpp"
#include "layer.hpp"

namespace cullis::faults {
namespace {

using render::GpuScene;
using render::Raster;
using render::Renderer;

/// Making pipelines and devices again is what takes the time, so that is sampled unless every site is asked for.
bool tries_every_site() {
    const char* stride = std::getenv("CULLIS_FAULT_STRIDE");
    return stride && std::string_view(stride) == "1";
}

class Faults : public testing::GpuTest {
public:
    /// The loader puts this layer above validation, which so sees only the calls that are let through.
    static void SetUpTestSuite() {
        setenv("VK_ADD_LAYER_PATH", CULLIS_LAYERS, 1);
        setenv("VK_INSTANCE_LAYERS", "VK_LAYER_CULLIS_faults", 1);
        setenv("LP_NUM_THREADS", "0", 0);
    }
    static void TearDownTestSuite() { unsetenv("VK_INSTANCE_LAYERS"); }

protected:
    Faults() { forget_sites(); }

    /// Runs `step` with a new site failing, and gives whether one did. That must be a device error that names the
    /// cause.
    bool fails(Kind kind, const std::function<void()>& step, uint32_t spared = 0) {
        // The culler's errors are names, so it says what it could not make, and not why.
        constexpr std::array causes{"out of GPU memory", "cannot ", "out of GPU memory", "the device was lost"};
        arm(kind, spared);
        const ::testing::AssertionResult was_thrown =
            testing::throws(Error::Kind::device, causes[std::to_underlying(kind)], step);
        const std::string_view call = disarm();
        if (call.empty()) {
            EXPECT_STREQ(was_thrown.message(), "nothing was thrown");
            return false;
        }
        EXPECT_TRUE(was_thrown) << call;
        failed_calls.insert(call);
        return true;
    }

    std::multiset<std::string_view> failed_calls;
};

/// A program that uses each part of a scene and of a Renderer. `run` runs one call of it.
struct Program {
    // Every level of culling allocates alike, and a low one has few pipelines to make again.
    Program(gpu::Device& device, Raster raster, const std::function<void(const std::function<void()>&)>& run) {
        const scene::Image red{.width = 2, .height = 2, .texels = std::vector(4, render::Pixel{255, 0, 0, 255})};
        run([&] { scene = std::make_unique<GpuScene>(device); });
        run([&] {
            renderer = std::make_unique<Renderer>(
                *scene,
                render::RendererOptions{
                    {8, 8}, 4, {.culling = cull::Level::frustum, .raster = raster, .shadows = tries_every_site()}});
        });
        run([&] { image = scene->add_image(red); });
        run([&] { material = scene->add_material({.base_colour_texture = scene::Texture{}}, {&image, 1}); });
        Churn churn(*scene, 32, 1);
        for (int frame = 0; frame < 2; ++frame) churn.edit();
        run([&] { scene->upload(); });
        for (int frame = 0; frame < 2; ++frame) churn.edit();
        run([&] { renderer->render({}); });
        run([&] { renderer->resize({24, 16}); });
        for (int frame = 0; frame < 4; ++frame) churn.edit();
        run([&] { renderer->render_whole({}, {.ids = true}); });
        run([&] { renderer->read_colour(); });
        run([&] { renderer->read_depth(); });
        run([&] { renderer->read_ids(); });
    }

    std::unique_ptr<GpuScene> scene;
    std::unique_ptr<Renderer> renderer;
    render::ImageHandle image;
    render::MaterialHandle material;
};

class OutOfMemory : public Faults, public ::testing::WithParamInterface<Raster> {};

TEST_P(OutOfMemory, a_call_that_fails_at_each_allocation_in_turn_can_be_made_again_to_the_same_end) {
    // This one comes first, while the allocator has no block of memory with room for it.
    Program failing(device, GetParam(), [&](const auto& step) {
        while (fails(tries_every_site() ? Kind::object : Kind::memory, step)) continue;
    });
    Program spared(device, GetParam(), [](const auto& step) { step(); });
    EXPECT_EQ(failing.image, spared.image);
    EXPECT_EQ(failing.material, spared.material);
    const render::Comparison comparison = compare_frames(*failing.renderer, *spared.renderer);
    EXPECT_EQ(comparison.faults + comparison.exceptions, "");
    EXPECT_GT(failed_calls.count("vkCreateBuffer"), 50U);
    for (const char* call : {"vkAllocateMemory", "vkCreateImage"}) {
        EXPECT_TRUE(failed_calls.contains(call)) << call;
    }
}

INSTANTIATE_TEST_SUITE_P(, OutOfMemory, ::testing::Values(Raster::compute, Raster::hardware),
                         [](const auto& test) { return test.param == Raster::compute ? "compute" : "hardware"; });

TEST_F(Faults, frames_that_run_out_of_memory_among_edits_leave_no_mark_on_later_ones) {
    const render::RendererOptions options{{24, 16}, 1, {.raster = Raster::compute, .shadows = true}};
    GpuScene spared_scene(device);
    GpuScene failing_scene(device);
    Renderer spared(spared_scene, options);
    Renderer failing(failing_scene, options);
    Churn spared_churn(spared_scene, 24, 2);
    Churn failing_churn(failing_scene, 24, 2);
    testing::Random random(3);
    for (int round = 0; round < 6; ++round) {
        for (int frame = 0; frame < 4; ++frame) {
            spared_churn.edit();
            failing_churn.edit();
            forget_sites();
            fails(Kind::memory, [&] { failing.render({}); }, random.below(12));
        }
        spared.render_whole({});
        failing.render_whole({});
        // Slots are taken again at other times, so ids differ, and lights are summed in another order.
        const auto is_near = [](uint8_t one, uint8_t other) { return std::abs(one - other) <= 1; };
        ASSERT_TRUE(std::ranges::equal(failing.read_depth(), spared.read_depth())) << round;
        ASSERT_TRUE(std::ranges::equal(failing.read_colour() | std::views::join,
                                       spared.read_colour() | std::views::join, is_near))
            << round;
    }
    EXPECT_GT(failed_calls.size(), 10U);
}

class DeviceFailure : public Faults, public ::testing::WithParamInterface<Kind> {};

TEST_P(DeviceFailure, is_thrown_and_leaves_all_fit_to_destroy) {
    for (bool has_failed = true; has_failed;) {
        gpu::Device doomed(instance, testing::test_device(instance));
        GpuScene scene(doomed);
        Renderer renderer(scene, {.size = {8, 8}, .samples = 1, .switches = {cull::Level::off}});
        Churn(scene, 4, 1).edit();
        const auto draw = [&] { renderer.render_whole({}, {.colour = false}); };
        const auto work = [&] {
            scene.upload();
            draw();
            renderer.read_depth();
        };
        has_failed = fails(GetParam(), work, GetParam() == Kind::lost && !tries_every_site() ? 10 : 0);
        // A lost device refuses by itself. This one takes work again, but lacks what the scene has uploaded.
        if (has_failed && GetParam() == Kind::submission) {
            EXPECT_TRUE(testing::throws(Error::Kind::device, "cannot use the GPU again", draw));
        }
    }
    EXPECT_GE(failed_calls.size(), 2U);
}

INSTANTIATE_TEST_SUITE_P(, DeviceFailure, ::testing::Values(Kind::submission, Kind::lost),
                         [](const auto& test) { return test.param == Kind::lost ? "lost" : "refused_submission"; });

}  // namespace
}  // namespace cullis::faults
