#include <algorithm>
#include <cmath>
#include <numeric>

#include "render_test.hpp"

namespace cullis::render {
namespace {

class Blend : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    MaterialHandle add_film(const glm::vec4& colour) {
        return gpu_scene.add_material({.base_colour = colour,
                                       .double_sided = true,
                                       .alpha = colour.a,
                                       .alpha_mode = scene::AlphaMode::blend,
                                       .unlit = true});
    }

    /// Fills either camera's view.
    InstanceHandle add_sheet(MaterialHandle material, double distance) {
        return gpu_scene.add_instance(quad, placed({0, 0, -distance}, glm::dvec3(2 * distance)), material);
    }

    void add_backdrop(const glm::vec3& colour = glm::vec3(0)) {
        add_sheet(gpu_scene.add_material({.base_colour = colour, .unlit = true}), 500);
    }

    /// Draws layers, given nearest first, from slots in a shuffled order.
    std::vector<Pixel> draw_stack(std::span<const glm::vec4> layers, uint32_t seed) {
        testing::Random random(seed);
        std::vector<size_t> order(layers.size());
        std::ranges::iota(order, 0);
        for (uint32_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
        std::vector<InstanceHandle> sheets;
        sheets.reserve(order.size());
        for (const size_t i : order) sheets.push_back(add_sheet(add_film(layers[i]), 1.0 + static_cast<double>(i)));
        renderer.render(wide_camera());
        for (const InstanceHandle sheet : sheets) gpu_scene.free_instance(sheet);
        return {std::from_range, renderer.read_colour()};
    }

    static void expect_everywhere(std::span<const Pixel> pixels, const glm::vec3& colour) {
        for (size_t i = 0; i < pixels.size(); ++i) ASSERT_TRUE(shows(pixels[i], colour)) << "pixel " << i;
    }

    Renderer renderer{gpu_scene, {.size = {37, 21}, .switches = {.raster = GetParam()}}};
};

glm::vec3 over(std::span<const glm::vec4> layers, glm::vec3 behind) {
    for (size_t i = layers.size(); i-- > 0;) behind = glm::mix(behind, glm::vec3(layers[i]), layers[i].a);
    return behind;
}

TEST_P(Blend, thirty_two_layers_are_composited_in_depth_order_whatever_their_slots) {
    testing::Random random(1);
    std::vector<glm::vec4> layers(32);
    for (glm::vec4& layer : layers) layer = {random.below(2), random.below(2), random.below(2), 0.08};
    add_backdrop({0, 0, 1});
    const std::vector<Pixel> first = draw_stack(layers, 1);
    expect_everywhere(first, over(layers, {0, 0, 1}));
    EXPECT_EQ(draw_stack(layers, 2), first);
}

TEST_P(Blend, layers_past_the_sorted_ones_still_show_and_hide_as_much) {
    std::vector<glm::vec4> layers(64, {1, 0, 0, 0.01});
    layers.resize(200, {0, 1, 0, 0.01});
    add_backdrop({0, 0, 1});
    const std::vector<Pixel> first = draw_stack(layers, 1);
    expect_everywhere(first, over(layers, {0, 0, 1}));
    EXPECT_EQ(draw_stack(layers, 2), first);
}

TEST_P(Blend, a_layer_counts_once_when_those_before_it_close_some_of_its_samples) {
    add_backdrop();
    renderer.resize({1, 1});
    gpu_scene.add_instance(quad, placed({1, 0, -1}), add_film({0, 0, 0, 1}));
    add_sheet(add_film({1, 1, 1, 0.5}), 99);
    const MeshHandle whole = add_triangles({{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}, add_film({0, 0, 0, 0}));
    gpu_scene.add_instance(whole, placed({0, 0, -50}), add_film({1, 1, 1, 0.5}));
    for (int clear_layers = 0; clear_layers < 18; ++clear_layers) {
        renderer.render(flat_camera());
        EXPECT_TRUE(shows(renderer.read_colour()[0], glm::vec3(0.375))) << clear_layers;
        gpu_scene.add_instance(whole, placed({0, 0, -2 - clear_layers}));
    }
}

TEST_P(Blend, the_inside_of_a_clipped_box_covers_every_sample_once) {
    add_backdrop();
    gpu_scene.add_instance(add_cube(add_film({1, 1, 1, 0.5})), placed({0, 0, 0}, {3, 0.2, 90}));
    renderer.resize({131, 77});
    testing::Random random(1);
    for (int view = 0; view < 20; ++view) {
        const glm::dvec3 eye(random.between(-2, 2), random.between(-0.1, 0.1), random.between(-9, 9));
        const glm::dvec3 ahead(random.between(-0.1, 0.1), random.between(-0.1, 0.1), -1);
        renderer.render(scene::look_at(eye, eye + ahead, {random.between(-1, 1), 1, 0}, {.near = 0.01}));
        expect_everywhere(renderer.read_colour(), glm::vec3(0.5));
    }
}

TEST_P(Blend, thousands_of_small_meshlets_in_a_tile_cover_every_sample_once) {
    add_backdrop();
    constexpr int side = 70;
    std::vector<glm::vec3> corners;
    for (int strip = 0; strip < 20; ++strip) {
        const auto left = static_cast<float>(strip) / 10 - 1;
        const auto right = static_cast<float>(strip + 1) / 10 - 1;
        corners.insert(corners.end(),
                       {{left, -1, 0}, {right, -1, 0}, {right, 1, 0}, {left, -1, 0}, {right, 1, 0}, {left, 1, 0}});
    }
    const MeshHandle slats = add_triangles(corners, add_film({1, 1, 1, 0.5}));
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const glm::dvec2 centre = (2.0 * glm::dvec2(column, row) + 1.0 - double{side}) / 64.0;
            gpu_scene.add_instance(slats, placed({centre, -1}, glm::dvec3(1.0 / 64)));
        }
    }
    Renderer unculled(gpu_scene, {.size = {32, 32}, .switches = {cull::Level::off, GetParam()}});
    unculled.render_whole(flat_camera());
    expect_everywhere(unculled.read_colour(), glm::vec3(0.5));
}

TEST_P(Blend, a_fan_of_slivers_at_every_angle_covers_every_sample_once) {
    add_backdrop();
    constexpr int slivers = 720;
    const auto on_rim = [](int index) {
        const float angle = glm::radians(360.0F * static_cast<float>(index % slivers) / slivers);
        return 3.0F * glm::vec3(std::cos(angle), std::sin(angle), 0);
    };
    std::vector<glm::vec3> corners;
    for (int i = 0; i < slivers; ++i) corners.insert(corners.end(), {{0.3, 0.1, 0}, on_rim(i), on_rim(i + 1)});
    gpu_scene.add_instance(add_triangles(corners, add_film({1, 1, 1, 0.5})), placed({0, 0, -1}));
    renderer.render(flat_camera());
    expect_everywhere(renderer.read_colour(), glm::vec3(0.5));
}

TEST_P(Blend, an_image_of_more_tiles_than_strips_is_covered) {
    add_backdrop();
    gpu_scene.add_instance(quad, placed({1500, 0, -1}, {1500, 2, 1}), add_film({1, 1, 1, 0.5}));
    renderer.resize({5000, 2});
    gpu_scene.add_instance(quad, placed({0, 0, -2}, {3000, 2, 1}), add_film({0, 0, 0, 1}));
    renderer.render(flat_camera());
    expect_everywhere(renderer.read_colour().first(2500), glm::vec3(0));
    expect_everywhere(renderer.read_colour().last(2500), glm::vec3(0.5));
}

TEST_P(Blend, glass_hides_nothing_and_is_culled_behind_a_wall) {
    const MaterialHandle glass = add_film({1, 1, 1, 1});
    add_sheet(glass, 1);
    add_sheet(grey, 2);
    gpu_scene.add_instance(quad, placed({0, 0, -30}), glass);
    for (int frame = 0; frame < 2; ++frame) renderer.render(wide_camera());
    EXPECT_EQ(draw_and_compare(renderer, wide_camera()).instances_drawn(), 2U);
    EXPECT_EQ(std::ranges::count(renderer.read_ids(), 1U), std::ssize(renderer.read_ids()));
}

TEST_P(Blend, a_layer_shows_only_on_the_samples_where_it_is_in_front) {
    add_backdrop();
    add_sheet(add_film({1, 1, 1, 0.5}), 2);
    gpu_scene.add_instance(quad, placed({1, 0, -1}), gpu_scene.add_material({.base_colour = {1, 0, 0}, .unlit = true}));
    renderer.resize({1, 1});
    renderer.render(flat_camera());
    EXPECT_TRUE(shows(renderer.read_colour()[0], {0.75, 0.25, 0.25}));
}

TEST_P(Blend, solid_puts_it_in_depth_and_ids) {
    add_sheet(grey, 2);
    add_sheet(add_film({1, 1, 1, 0.1}), 1);
    Renderer solid(gpu_scene, {.size = {8, 8}, .switches = {.raster = GetParam(), .blended = Blended::solid}});
    draw_and_compare(solid, wide_camera(), {}, Blended::solid);
    EXPECT_EQ(solid.read_ids()[0], 1U);
    EXPECT_NEAR(wide_camera().lens.distance_at(solid.read_depth()[0]), 1, 1e-5);
}

TEST_P(Blend, clear_glass_transmits_most_of_what_is_behind_and_metal_none) {
    add_backdrop({1, 0, 0});
    const auto redness_through = [&](const scene::Material& material) {
        const InstanceHandle pane = add_sheet(gpu_scene.add_material(material), 1);
        renderer.render(flat_camera());
        gpu_scene.free_instance(pane);
        return renderer.read_colour()[0][0] - renderer.read_colour()[0][1];
    };
    EXPECT_GT(redness_through({.metallic = 0, .roughness = 0, .transmission = 1}), 130);
    EXPECT_EQ(redness_through({.metallic = 1, .roughness = 0, .transmission = 1}), 0);
}

TEST_P(Blend, a_renderer_that_has_drawn_only_opaque_frames_takes_on_glass) {
    add_backdrop();
    renderer.render(wide_camera());
    const InstanceHandle pane = add_sheet(add_film({1, 1, 1, 0.5}), 1);
    renderer.render(wide_camera());
    expect_everywhere(renderer.read_colour(), glm::vec3(0.5));
    gpu_scene.free_instance(pane);
    renderer.render(wide_camera());
    expect_everywhere(renderer.read_colour(), glm::vec3(0));
}

INSTANTIATE_TEST_SUITE_P(Raster, Blend, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
