#include <algorithm>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

class Mask : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    /// Red, with a hole on the left of each repeat.
    MaterialHandle add_fence(bool double_sided = false, float cutoff = 0.5F) {
        using enum scene::Sampler::Filter;
        const scene::Texture texture{.sampler = {nearest, nearest, scene::Sampler::Mipmaps::none}};
        return add_textured({.double_sided = double_sided,
                             .base_colour_texture = texture,
                             .alpha_mode = scene::AlphaMode::mask,
                             .alpha_cutoff = cutoff,
                             .unlit = true},
                            {"", 2, 1, true, {{255, 0, 0, 64}, {255, 0, 0, 192}}});
    }

    std::vector<uint32_t> top_row() {
        renderer.render(flat_camera(), with_ids);
        return {std::from_range, renderer.read_ids().first(4)};
    }

    Renderer renderer{gpu_scene, {.size = {4, 4}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Mask, a_surface_is_there_only_where_its_alpha_reaches_the_cutoff) {
    const InstanceHandle fence = gpu_scene.add_instance(add_mapped_quad(add_fence()), placed({0, 0, -1}));
    EXPECT_EQ(top_row(), (std::vector{no_id, no_id, 0U, 0U}));
    EXPECT_TRUE(shows(renderer.read_colour()[3], {1, 0, 0}));
    EXPECT_EQ(renderer.read_depth()[0], 0);
    gpu_scene.set_material(fence, add_fence(false, 0.2F));
    EXPECT_EQ(top_row(), (std::vector{0U, 0U, 0U, 0U}));
    gpu_scene.set_material(fence, add_fence(false, 0.8F));
    EXPECT_EQ(top_row(), (std::vector{no_id, no_id, no_id, no_id}));
}

TEST_P(Mask, the_alpha_of_the_material_and_of_the_vertices_count_too) {
    const MaterialHandle faint = gpu_scene.add_material({.alpha = 0.7F, .alpha_mode = scene::AlphaMode::mask});
    gpu_scene.add_instance(add_mapped_quad(faint, 1, {1, 1, 1, 0}), placed({0, 0, -1}));
    EXPECT_EQ(top_row(), (std::vector{0U, no_id, no_id, no_id}));
}

TEST_P(Mask, the_alpha_of_the_vertices_is_tested_at_each_sample) {
    const MaterialHandle masked = gpu_scene.add_material({.alpha_mode = scene::AlphaMode::mask});
    gpu_scene.add_instance(add_mapped_quad(masked, 1, {1, 1, 1, 0}), placed({0, 0, -1}));
    Renderer one_pixel(gpu_scene, {.size = {1, 1}, .samples = 4, .switches = {.raster = GetParam()}});
    one_pixel.render(flat_camera(), with_ids);
    EXPECT_TRUE(std::ranges::equal(one_pixel.read_ids(), std::array{0U, no_id, 0U, no_id}));
}

TEST_P(Mask, its_back_shows_only_if_it_is_double_sided) {
    const InstanceHandle fence =
        gpu_scene.add_instance(add_mapped_quad(add_fence()), placed({0, 0, -1}, glm::dvec3(1), 180));
    EXPECT_EQ(top_row(), (std::vector{no_id, no_id, no_id, no_id}));
    gpu_scene.set_material(fence, add_fence(true));
    EXPECT_EQ(top_row(), (std::vector{0U, 0U, no_id, no_id}));
}

TEST_P(Mask, a_wall_in_its_very_plane_shows_through_its_holes) {
    const MeshHandle mesh = add_mapped_quad(gpu_scene.add_material({.base_colour = {0, 1, 0}, .unlit = true}));
    gpu_scene.add_instance(mesh, placed({0, 0, -1}));
    gpu_scene.add_instance(mesh, placed({0, 0, -1}), add_fence());
    EXPECT_EQ(top_row(), (std::vector{0U, 0U, 1U, 1U}));
    EXPECT_TRUE(shows(renderer.read_colour()[0], {0, 1, 0}));
}

TEST_P(Mask, each_sample_is_tested_by_itself) {
    gpu_scene.add_instance(add_mapped_quad(add_fence()), placed({0, 0, -1}));
    Renderer one_pixel(gpu_scene, {.size = {1, 1}, .switches = {.raster = GetParam()}});
    one_pixel.render(flat_camera(), with_ids);
    EXPECT_TRUE(std::ranges::equal(one_pixel.read_ids(), std::array{no_id, 0U, no_id, 0U}));
}

TEST_P(Mask, it_hides_what_is_behind_its_solid_part_and_nothing_behind_its_holes) {
    gpu_scene.add_instance(add_mapped_quad(add_fence()), placed({0, 0, -1}));
    gpu_scene.add_instance(quad, placed({-2, 0, -4}, glm::dvec3(0.3)));
    gpu_scene.add_instance(quad, placed({2, 0, -4}, glm::dvec3(0.3)));
    renderer.resize({64, 64});
    for (int frame = 0; frame < 2; ++frame) renderer.render(wide_camera());
    EXPECT_EQ(draw_and_compare(renderer, wide_camera()).instances_drawn(), 2U);
    EXPECT_EQ(renderer.read_ids()[32 * 64 + 16], 1U);
}

TEST_P(Mask, a_clipped_wall_has_its_holes_where_perspective_puts_them) {
    // It runs from behind the camera, with a hole from 0 to 4 units away, from 8 to 12, and so on.
    gpu_scene.add_instance(add_mapped_quad(add_fence(true), 4), placed({-1, 0, -8}, glm::dvec3(16), 90));
    renderer.resize({64, 64});
    renderer.render(wide_camera(), with_ids);
    for (int x = 0; x < 30; ++x) {
        const double distance = 1 / (1 - (x + 0.5) / 32);
        EXPECT_EQ(renderer.read_ids()[32 * 64 + x] == no_id, std::fmod(distance, 8) < 4) << x;
    }
}

using MaskRoutes = RenderTest;

TEST_F(MaskRoutes, full_queues_change_no_sample) {
    testing::Random random(1);
    scene::Image noise{"", 16, 16, true, {}};
    for (int i = 0; i < 256; ++i) noise.texels.push_back({255, 255, 255, static_cast<uint8_t>(random.below(256))});
    const MeshHandle leaf = add_mapped_quad(add_textured(
        {.double_sided = true, .base_colour_texture = scene::Texture{}, .alpha_mode = scene::AlphaMode::mask}, noise));
    for (int i = 0; i < 40; ++i) {
        const glm::dvec3 position(random.between(-3, 3), random.between(-3, 3), random.between(-9, 0));
        gpu_scene.add_instance(leaf, placed(position, glm::dvec3(1), random.between(0, 360)));
    }
    Renderer ample(gpu_scene, {.size = {96, 96}});
    Renderer cramped(gpu_scene, {.size = {96, 96}, .queue_capacity = 2});
    ample.render(wide_camera(), with_ids);
    cramped.render(wide_camera(), with_ids);
    EXPECT_EQ(compare_frames(ample, cramped).faults, "");
    EXPECT_LT(std::ranges::count(ample.read_ids(), no_id), 96 * 96 * 3);
}

INSTANTIATE_TEST_SUITE_P(Raster, Mask, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
