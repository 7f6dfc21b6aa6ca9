#include <format>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

struct Setting {
    cull::Level level;
    Raster raster;
    uint32_t samples;
};

/// Draws each frame with culling and without, and requires the same image of both.
class Phases : public RenderTest, public ::testing::WithParamInterface<Setting> {
protected:
    Phases() {
        // Anything left at the first size would cull wrongly.
        culled.render(wide_camera(), with_ids);
        culled.resize({16, 16});
    }

    PhaseCounts draw() {
        culled.render(wide_camera(), with_ids);
        unculled.render(wide_camera(), with_ids);
        const Comparison comparison = compare_frames(culled, unculled);
        EXPECT_EQ(comparison.faults + comparison.exceptions, "");
        stats = culled.take_last_stats();
        return instances_by_phase(stats);
    }

    Pixel colour_at(size_t x, size_t y) { return culled.read_colour()[y * 16 + x]; }
    uint32_t id_at(size_t x, size_t y) { return culled.read_ids()[(y * 16 + x) * GetParam().samples]; }

    Renderer culled{
        gpu_scene,
        {.size = {24, 24}, .samples = GetParam().samples, .switches = {GetParam().level, GetParam().raster}}};
    Renderer unculled{
        gpu_scene,
        {.size = {16, 16}, .samples = GetParam().samples, .switches = {cull::Level::off, GetParam().raster}}};
    FrameStats stats;
};

using AnyLevel = Phases;

TEST_P(Phases, an_instance_that_enters_the_view_is_drawn_by_phase_two_and_from_then_on_by_phase_one) {
    const InstanceHandle entering = gpu_scene.add_instance(quad, placed({50, -2, -5}));
    gpu_scene.add_instance(quad, placed({0, 2, -5}));
    EXPECT_EQ(draw(), (PhaseCounts{0, 1}));

    gpu_scene.move_instance(entering, placed({0, -2, -5}));
    EXPECT_EQ(draw(), (PhaseCounts{1, 1}));
    EXPECT_EQ(stats.phases[0].triangles_drawn, 2U);
    EXPECT_EQ(stats.phases[1].triangles_drawn, 2U);
    EXPECT_EQ(id_at(8, 11), entering.index);

    EXPECT_EQ(draw(), (PhaseCounts{2, 0}));
    EXPECT_EQ(stats.phases[0].triangles_drawn, 4U);
}

TEST_P(Phases, a_hidden_quad_is_culled_until_the_frame_in_which_it_reappears) {
    const MaterialHandle red = add_glowing({0.5, 0, 0});
    const MaterialHandle green = add_glowing({0, 0.5, 0});
    // The near quad covers the upper left quarter of the view. Behind it are one quad wholly, one partly, and one
    // that is turned to reach through it. The last is elsewhere.
    const InstanceHandle near = gpu_scene.add_instance(quad, placed({-1, 1, -2}, glm::dvec3(1.01)), red);
    gpu_scene.add_instance(quad, placed({-2, 2, -4}, glm::dvec3(0.6)), green);
    gpu_scene.add_instance(quad, placed({0, 2, -4}, glm::dvec3(0.6)));
    gpu_scene.add_instance(quad, placed({-1.5, 0.5, -2}, glm::dvec3(0.25), 60));
    gpu_scene.add_instance(quad, placed({2, -2, -4}, glm::dvec3(0.6)));

    EXPECT_EQ(draw(), (PhaseCounts{0, 5}));
    EXPECT_EQ(draw(), (PhaseCounts{5, 0}));
    EXPECT_EQ(draw(), (PhaseCounts{4, 0}));
    EXPECT_GT(colour_at(4, 4)[0], 150);
    EXPECT_LT(colour_at(4, 4)[1], 30);

    gpu_scene.move_instance(near, placed({-1, 1, 2}));
    EXPECT_EQ(draw(), (PhaseCounts{3, 1}));
    EXPECT_LT(colour_at(4, 4)[0], 30);
    EXPECT_GT(colour_at(4, 4)[1], 150);
    EXPECT_EQ(unculled.take_last_stats().instances_drawn(), 5U);
}

TEST_P(AnyLevel, random_edits_and_cuts_never_change_the_image_and_do_cull) {
    testing::Random random(4);
    const auto anywhere = [&] {
        const auto side = [&] { return random.between(-1, 1) * std::exp2(random.between(-4, 3)); };
        return placed({random.between(-12, 12), random.between(-12, 12), random.between(-25, 3)},
                      {side(), side(), side()}, random.between(0, 360));
    };
    const std::array meshes{quad, add_cube(grey), add_quad(two_sided)};
    std::vector<InstanceHandle> instances(600);
    for (InstanceHandle& handle : instances) handle = gpu_scene.add_instance(meshes[random.below(3)], anywhere());

    uint32_t fewest_drawn = UINT32_MAX;
    for (int frame = 0; frame < 60; ++frame) {
        for (uint32_t edits = frame % 10 == 9 ? 500 : 10; edits > 0; --edits) {
            gpu_scene.move_instance(instances[random.below(600)], anywhere());
            InstanceHandle& replaced = instances[random.below(600)];
            gpu_scene.free_instance(replaced);
            replaced = gpu_scene.add_instance(meshes[random.below(3)], anywhere());
        }
        draw();
        fewest_drawn = std::min(fewest_drawn, stats.instances_drawn());
    }
    EXPECT_LT(fewest_drawn, 250U);  // about 400 are in the frustum
}

std::string name_of(const ::testing::TestParamInfo<Setting>& test) {
    const auto& [level, raster, samples] = test.param;
    return std::format("{}_{}_{}", level == cull::Level::full ? "full" : "instances", raster_name({raster, 0}),
                       samples);
}

using enum cull::Level;
using enum Raster;

INSTANTIATE_TEST_SUITE_P(Of, Phases,
                         ::testing::Values(Setting{instances, compute, 1}, Setting{instances, compute, 4},
                                           Setting{instances, hardware, 1}, Setting{instances, hardware, 4}),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Of, AnyLevel,
                         ::testing::Values(Setting{instances, compute, 4}, Setting{full, compute, 1},
                                           Setting{full, compute, 4}, Setting{instances, hardware, 4},
                                           Setting{full, hardware, 1}, Setting{full, hardware, 4}),
                         name_of);

}  // namespace
}  // namespace cullis::render
