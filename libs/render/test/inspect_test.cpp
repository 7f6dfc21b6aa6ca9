#include <algorithm>
#include <set>

#include "render_test.hpp"

namespace cullis::render {
namespace {

/// A wall over the right half of `wide_camera`'s view, a quad behind it, and one in the open on the left.
class Inspect : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    Inspect() {
        gpu_scene.add_instance(quad, placed({2, 0, -2}, glm::dvec3(2)));
        gpu_scene.add_instance(quad, placed({-10, 0, -20}));
        for (int frame = 0; frame < 3; ++frame) renderer.render(wide_camera());
    }

    std::span<const Pixel> draw(const FrameOptions& options, const scene::Camera& camera = wide_camera()) {
        renderer.render(camera, options);
        return renderer.read_colour();
    }

    static bool is_red(const Pixel& pixel) { return pixel[0] > 200 && pixel[1] < 60; }
    static bool is_yellow(const Pixel& pixel) { return pixel[0] == 255 && pixel[2] < 60; }

    static constexpr size_t on_open_quad = 32 * 64 + 16;
    static constexpr size_t on_wall = 32 * 64 + 48;
    InstanceHandle behind = gpu_scene.add_instance(quad, placed({10, 0, -20}));
    Renderer renderer{gpu_scene, {.size = {64, 64}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Inspect, what_has_just_come_into_sight_has_phase_twos_colour_for_one_frame) {
    gpu_scene.move_instance(behind, placed({-10, 10, -20}));
    constexpr size_t on_it = 16 * 64 + 16;
    const auto is_orange = [](const Pixel& pixel) { return pixel[0] > pixel[1]; };
    const std::span<const Pixel> pixels = draw({.show = Show::phase});
    EXPECT_TRUE(is_orange(pixels[on_it]));
    EXPECT_FALSE(is_orange(pixels[on_wall]));
    EXPECT_FALSE(is_orange(draw({.show = Show::phase})[on_it]));
}

TEST_P(Inspect, instances_meshlets_and_triangles_each_have_a_colour) {
    const auto colours_on_wall = [&](Show show) {
        const std::span<const Pixel> pixels = draw({.show = show});
        EXPECT_NE(pixels[on_wall], pixels[on_open_quad]);
        // The wall's diagonal runs from (32, 64) to (96, 0).
        return std::set{pixels[63 * 64 + 36], pixels[63 * 64 + 37], pixels[58 * 64 + 36]};
    };
    const auto hues = [&](Show show) {
        std::set<int> found;
        for (const Pixel& pixel : colours_on_wall(show)) found.insert(8 * pixel[0] / (pixel[0] + pixel[1] + pixel[2]));
        return found.size();
    };
    EXPECT_EQ(hues(Show::instance), 1U);
    EXPECT_EQ(hues(Show::meshlet), 1U);
    EXPECT_EQ(hues(Show::triangle), 2U);
}

TEST_P(Inspect, a_level_of_the_pyramid_shows_only_what_fills_its_texels) {
    constexpr Pixel black{0, 0, 0, 255};
    EXPECT_NE(draw({.show = Show::pyramid, .pyramid_level = 0})[on_open_quad - 64], black);
    const std::span<const Pixel> coarse = draw({.show = Show::pyramid, .pyramid_level = 3});
    EXPECT_EQ(std::ranges::count(coarse, black), 32 * 64);
    EXPECT_NE(coarse[on_wall], black);
    EXPECT_EQ(std::ranges::count(draw({.show = Show::pyramid, .pyramid_level = 99}), black), 64 * 64);
}

TEST_P(Inspect, only_a_culled_instance_has_its_box_drawn) {
    const std::span<const Pixel> pixels = draw({.show = Show::culled});
    EXPECT_TRUE(is_red(pixels[on_wall + 1]));
    EXPECT_EQ(std::ranges::count_if(pixels, is_red), 12);
}

TEST_P(Inspect, a_frozen_camera_decides_what_another_sees) {
    const scene::Camera aside = scene::look_at({30, 10, 10}, {0, 0, -12}, {0, 1, 0});
    draw({.ids = true, .frozen_camera = wide_camera()}, aside);
    const std::vector<uint32_t> frozen(std::from_range, renderer.read_ids());
    EXPECT_GT(std::ranges::count_if(renderer.read_colour(), is_yellow), 50);

    draw(with_ids, aside);
    std::vector<uint32_t> free(std::from_range, renderer.read_ids());
    EXPECT_TRUE(std::ranges::contains(free, behind.index));
    std::ranges::replace(free, behind.index, no_id);
    EXPECT_EQ(frozen, free);
}

INSTANTIATE_TEST_SUITE_P(Raster, Inspect, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
