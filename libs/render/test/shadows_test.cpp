#include <cmath>
#include <utility>

#include "render_test.hpp"

namespace cullis::render {
namespace {

/// The sun is behind `flat_camera`, and a wall fills its view. Casters go behind the camera, where it cannot see them.
class SunShadows : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    SunShadows() {
        gpu_scene.set_daylight(0);
        gpu_scene.add_light({.kind = scene::Light::Kind::directional}, placed({0, 0, 0}));
        gpu_scene.add_instance(quad, placed({0, 0, -4}, glm::dvec3(9)));
    }

    static RendererOptions options(CrowdForm form = CrowdForm::proxies, Size size = {4, 1}, uint32_t samples = 1) {
        return {
            .size = size, .samples = samples, .switches = {.raster = GetParam(), .shadows = true, .crowd_form = form}};
    }

    /// '#' for each pixel in shadow. They are at x = -3, -1, 1 and 3.
    static std::string shade_of(Renderer& shown, const FrameOptions& frame = {}) {
        shown.render(flat_camera(), frame);
        std::string row;
        for (const Pixel& pixel : shown.read_colour()) row += pixel[0] == 0 ? '#' : '.';
        return row;
    }

    static float linear_red(Renderer& shown) {
        shown.render(flat_camera());
        return std::pow((static_cast<float>(shown.read_colour()[0][0]) / 255 + 0.055F) / 1.055F, 2.4F);
    }

    Renderer renderer{gpu_scene, options()};
};

TEST_P(SunShadows, a_caster_out_of_view_shades_until_it_is_moved_hidden_flattened_or_freed) {
    const InstanceHandle caster = gpu_scene.add_instance(quad, placed({-3, 0.25, 5}));
    EXPECT_EQ(shade_of(renderer), "#...");
    gpu_scene.move_instance(caster, placed({1, 0.25, 5}, {-1, 1, 1}));
    EXPECT_EQ(shade_of(renderer), "..#.");
    gpu_scene.set_hidden(caster, true);
    EXPECT_EQ(shade_of(renderer), "....");
    gpu_scene.set_hidden(caster, false);
    gpu_scene.move_instance(caster, placed({1, 0.25, 5}, {1, 1, 0}));
    EXPECT_EQ(shade_of(renderer), "....");
    gpu_scene.move_instance(caster, placed({3, 0.25, 5}));
    EXPECT_EQ(shade_of(renderer), "...#");
    gpu_scene.free_instance(caster);
    EXPECT_EQ(shade_of(renderer), "....");
}

TEST_P(SunShadows, glass_and_what_a_section_cuts_away_cast_none) {
    gpu_scene.add_instance(quad, placed({-3, 0.25, 5}),
                           gpu_scene.add_material({.alpha_mode = scene::AlphaMode::blend}));
    gpu_scene.add_instance(quad, placed({1, 0.25, 5}));
    gpu_scene.add_instance(quad, placed({3, 0.25, 7}));
    EXPECT_EQ(shade_of(renderer), "..##");
    EXPECT_EQ(shade_of(renderer, {.section = Section{{0, 0, 1}, 6}}), "..#.");
}

TEST_P(SunShadows, a_proxy_casts_in_its_meshs_place_only_in_that_form) {
    const MeshHandle bird = add_quad(grey);
    const MeshHandle proxy = add_triangles({{1.5, -1, 0}, {2.5, -1, 0}, {2, 1, 0}}, grey);
    gpu_scene.set_shadow_proxy(bird, proxy);
    gpu_scene.add_instance(bird, placed({-1, 0.25, 5}));
    Renderer as_themselves(gpu_scene, options(CrowdForm::instances));
    EXPECT_EQ(shade_of(renderer), "..#.");
    EXPECT_EQ(shade_of(as_themselves), ".#..");
    EXPECT_TRUE(testing::throws(Error::Kind::contract, "cannot be freed", [&] { gpu_scene.free_mesh(proxy); }));
}

TEST_P(SunShadows, each_surface_of_a_pixel_has_its_own) {
    // A lit card covers the right half of a pixel whose wall is all in shadow. The caster faces away, and is not drawn.
    gpu_scene.add_instance(quad, placed({1, 0, -1}));
    Renderer one_pixel(gpu_scene, options(CrowdForm::proxies, {1, 1}, 4));
    const float lit = linear_red(one_pixel);
    gpu_scene.add_instance(quad, placed({0, 0, -2}, glm::dvec3(2), 180));
    one_pixel.render(flat_camera());
    EXPECT_TRUE(shows(one_pixel.read_colour()[0], glm::vec3(lit / 2)));
}

TEST_P(SunShadows, two_surfaces_of_one_meshlet_in_a_pixel_have_their_own) {
    // A card over the left half, and one behind it over the whole.
    const MeshHandle cards =
        add_triangles({{0, -9, -1}, {0, 9, -1}, {-9, 0, -1}, {-9, -9, -3}, {9, -9, -3}, {0, 9, -3}}, grey);
    gpu_scene.add_instance(cards, placed({0, 0, 0}));
    Renderer one_pixel(gpu_scene, options(CrowdForm::proxies, {1, 1}, 4));
    // The nearer card shades half of the farther, but only the half that it hides.
    const float lit = linear_red(one_pixel);
    gpu_scene.add_instance(quad, placed({0, 0.25, -2}, glm::dvec3(2), 180));
    one_pixel.render(flat_camera());
    EXPECT_TRUE(shows(one_pixel.read_colour()[0], glm::vec3(lit / 2)));
}

TEST_P(SunShadows, an_image_of_more_samples_than_the_queue_has_rays_is_shaded_to_its_last_row) {
    // A pixel is 1 across. The caster reaches 2 to either side, and from the middle row down past the last.
    constexpr Size size{max_image_side, 66};
    gpu_scene.add_instance(quad, placed({0, 0, -3}, {4, 40, 1}));
    gpu_scene.add_instance(quad, placed({0, -20, 5}, {2, 20, 1}));
    Renderer wide(gpu_scene, options(CrowdForm::instances, size, 4));
    wide.render({.lens{.kind = scene::Lens::Kind::orthographic, .height = size.height}});
    const std::span<const Pixel> pixels = wide.read_colour();
    for (size_t y = 0; y < size.height; ++y) {
        std::string row;
        for (const Pixel& pixel : pixels.subspan(y * size.width + size.width / 2 - 4, 8))
            row += pixel[0] == 0 ? '#' : '.';
        EXPECT_EQ(row, y < size.height / 2 ? "........" : "..####..") << "row " << y;
    }
}

TEST_P(SunShadows, a_huge_caster_shades_among_small_ones_and_so_does_one_that_keeps_moving) {
    for (int i = 0; i < 40; ++i) gpu_scene.add_instance(quad, placed({50, i, 5}, glm::dvec3(0.1)));
    gpu_scene.add_instance(quad, placed({-1002, 0, 9}, glm::dvec3(1000)));
    const InstanceHandle mover = gpu_scene.add_instance(quad, placed({0, 0, 5}));
    for (int frame = 0; frame < 6; ++frame) {
        gpu_scene.move_instance(mover, placed({frame % 2 * 2 + 1, 0.25, 5}, {1, 1, frame % 3}));
        EXPECT_EQ(shade_of(renderer), frame % 3 == 0 ? "#..." : frame % 2 == 0 ? "#.#." : "#..#") << frame;
    }
}

TEST_P(SunShadows, a_caster_whose_size_overflows_when_squared_still_shades) {
    gpu_scene.add_instance(quad, placed({0, 0.25, 5}, {1e25, 1, 1}));
    EXPECT_EQ(shade_of(renderer), "####");
}

TEST_P(SunShadows, structures_are_rebuilt_only_when_the_scene_or_the_cameras_anchor_changes) {
    const InstanceHandle caster = gpu_scene.add_instance(quad, placed({-3, 0.25, 5}));
    const auto rebuilds_at = [&](double x) {
        scene::Camera camera = flat_camera();
        camera.eye.x = x;
        return renderer.render_whole(camera).pass_ms[std::to_underlying(Pass::shadow_structures)] > 0;
    };
    EXPECT_TRUE(rebuilds_at(0));
    EXPECT_FALSE(rebuilds_at(7));
    EXPECT_TRUE(rebuilds_at(9));
    gpu_scene.move_instance(caster, placed({0, 0.25, 5}));
    EXPECT_TRUE(rebuilds_at(9));
    EXPECT_FALSE(rebuilds_at(9));
}

TEST_P(SunShadows, a_device_that_cannot_trace_rays_is_named) {
    gpu::PhysicalDevice physical = gpu::PhysicalDevice::inspect(device.physical().handle);
    physical.lacks.for_shadows = {"VK_KHR_ray_tracing_pipeline"};
    gpu::enable_ray_tracing(physical);
    gpu::Device plain(instance, physical);
    GpuScene empty(plain);
    EXPECT_TRUE(testing::throws(Error::Kind::device, "lacks VK_KHR_ray_tracing_pipeline, which shadows need",
                                [&] { const Renderer refused(empty, options()); }));
}

INSTANTIATE_TEST_SUITE_P(Raster, SunShadows, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
