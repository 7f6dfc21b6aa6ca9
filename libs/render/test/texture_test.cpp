#include "render_test.hpp"

namespace cullis::render {
namespace {

class Textures : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    /// Draws a quad that fills the image.
    std::span<const Pixel> draw(const scene::Material& material, const scene::Image& image, float uv_end = 1) {
        const InstanceHandle subject =
            gpu_scene.add_instance(add_mapped_quad(add_textured(material, image), uv_end), placed({0, 0, -1}));
        renderer.render(flat_camera());
        gpu_scene.free_instance(subject);
        return renderer.read_colour();
    }

    /// The red of each pixel of the top row, of a material that only emits.
    std::vector<int> top_row(const scene::Image& image, const scene::Texture& texture, float uv_end = 1) {
        const scene::Material glowing{
            .base_colour = glm::vec3(0), .emissive = glm::vec3(0.6F), .emissive_texture = texture};
        std::vector<int> reds;
        for (const Pixel& pixel : draw(glowing, image, uv_end).first(4)) reds.push_back(pixel[0]);
        return reds;
    }

    static scene::Image one_texel(const Pixel& texel, bool is_srgb) { return {"", 1, 1, is_srgb, {texel}}; }

    Renderer renderer{gpu_scene, {.size = {4, 4}, .samples = 1, .switches = {.raster = GetParam()}}};
    /// Black but for its top right texel. Emitted at 0.6, white comes out as 197.
    scene::Image corner{"", 2, 2, true, {{0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}}};
    scene::Sampler nearest{.magnify = scene::Sampler::Filter::nearest,
                           .minify = scene::Sampler::Filter::nearest,
                           .mipmaps = scene::Sampler::Mipmaps::none};
};

TEST_P(Textures, uvs_start_at_the_top_left_in_either_set) {
    EXPECT_EQ(top_row(corner, {.sampler = nearest}), (std::vector{0, 0, 197, 197}));
    EXPECT_EQ(top_row(corner, {.uv_set = 1, .sampler = nearest}), (std::vector{197, 197, 0, 0}));
}

TEST_P(Textures, a_transform_moves_and_turns_only_its_own_texture) {
    EXPECT_EQ(top_row(corner, {.sampler = nearest, .image_from_uv = {1, 0, 0, 1, 0.25, 0}}),
              (std::vector{0, 197, 197, 0}));
    // u runs down the image's right half.
    const scene::Texture turned{.sampler = nearest, .image_from_uv = {0, 1, 0, 0, 0.75, 0}};
    EXPECT_EQ(top_row(corner, turned), (std::vector{197, 197, 0, 0}));

    const scene::Material other_is_turned{
        .base_colour_texture = scene::Texture{.sampler = nearest}, .emissive_texture = turned, .unlit = true};
    const std::span<const Pixel> pixels = draw(other_is_turned, corner);
    EXPECT_TRUE(shows(pixels[0], glm::vec3(0)));
    EXPECT_TRUE(shows(pixels[3], glm::vec3(1)));
}

TEST_P(Textures, vertex_colours_multiply_the_base_colour_in_a_scene_with_no_image) {
    const MaterialHandle paint = gpu_scene.add_material({.base_colour = {1, 0.5, 1}, .unlit = true});
    gpu_scene.add_instance(add_mapped_quad(paint, 1, {0, 1, 0.2, 1}), placed({0, 0, -1}));
    renderer.render(flat_camera());
    EXPECT_TRUE(shows(renderer.read_colour()[0], {0.875, 0.5, 0.9}));
    EXPECT_TRUE(shows(renderer.read_colour()[3], {0.125, 0.5, 0.3}));
}

TEST_P(Textures, specular_glossiness_matches_the_metal_and_the_dielectric_that_it_can_describe) {
    const scene::Image half_glossy = one_texel({255, 255, 255, 102}, true);
    const glm::vec3 gold(0.9, 0.6, 0.2);
    const Pixel metal = draw({.base_colour = gold, .metallic = 1, .roughness = 0.8F}, half_glossy)[0];
    scene::Material glossy{.roughness = 0.5F, .metallic_roughness_texture = scene::Texture{}, .specular = gold};
    glossy.base_colour = glm::vec3(0);
    EXPECT_EQ(draw(glossy, half_glossy)[0], metal);

    const Pixel paint = draw({.base_colour = gold * 0.96F, .metallic = 0, .roughness = 0.8F}, half_glossy)[0];
    glossy.base_colour = gold;
    glossy.specular = glm::vec3(0.04F);
    EXPECT_EQ(draw(glossy, half_glossy)[0], paint);
}

TEST_P(Textures, each_stop_of_exposure_doubles_the_light) {
    const InstanceHandle subject = gpu_scene.add_instance(quad, placed({0, 0, -1}), add_glowing(glm::vec3(0.6F)));
    renderer.render(flat_camera());
    const Pixel bright = renderer.read_colour()[0];
    gpu_scene.set_material(subject, add_glowing(glm::vec3(0.15F)));
    renderer.render(flat_camera(), {.exposure_stops = 2});
    EXPECT_EQ(renderer.read_colour()[0], bright);
    EXPECT_TRUE(testing::throws(Error::Kind::input, "exposure",
                                [&] { renderer.render(flat_camera(), {.exposure_stops = 33}); }));
}

TEST_P(Textures, each_wrap_continues_the_image_in_its_own_way) {
    using enum scene::Sampler::Wrap;
    for (const auto& [wrap, row] : {std::pair{repeat, std::vector{0, 197, 0, 197}},
                                    {mirror, std::vector{0, 197, 197, 0}},
                                    {clamp, std::vector{0, 197, 197, 197}}}) {
        nearest.wrap_u = wrap;
        EXPECT_EQ(top_row(corner, {.sampler = nearest}, 2), row);
    }
}

TEST_P(Textures, a_minified_image_is_its_average_in_linear_light) {
    // A quarter of 0.6, less the 0.04 that the tonemapper takes, is 93 in sRGB. Averaging encoded values gives 18.
    for (const int red : top_row(corner, {}, 64)) EXPECT_NEAR(red, 93, 1);
}

TEST_P(Textures, each_texture_acts_as_the_factor_of_its_decoded_value) {
    const auto middle = [&](const scene::Material& material, const scene::Image& image) {
        return draw(material, image)[5][0];
    };
    const scene::Texture texture{};
    const scene::Image unused = one_texel({}, false);
    EXPECT_NEAR(middle({.metallic = 0, .base_colour_texture = texture}, one_texel({188, 188, 188, 255}, true)),
                middle({.base_colour = glm::vec3(0.503F), .metallic = 0}, unused), 1);
    EXPECT_NEAR(middle({.metallic_roughness_texture = texture}, one_texel({255, 51, 204, 255}, false)),
                middle({.metallic = 0.8F, .roughness = 0.2F}, unused), 1);

    const scene::Material matt{.base_colour = glm::vec3(0.5F), .metallic = 0};
    scene::Material occluded = matt;
    occluded.occlusion_texture = texture;
    EXPECT_LT(middle(occluded, one_texel({0, 255, 255, 255}, false)), middle(matt, unused) - 30);
    occluded.occlusion_strength = 0;
    EXPECT_EQ(middle(occluded, one_texel({0, 255, 255, 255}, false)), middle(matt, unused));
}

TEST_P(Textures, a_normal_map_that_leans_up_faces_the_sun_and_one_that_leans_down_turns_from_it) {
    const scene::Material bumpy{.base_colour = glm::vec3(0.5F), .metallic = 0, .normal_texture = scene::Texture{}};
    const auto lit = [&](const Pixel& normal) { return draw(bumpy, one_texel(normal, false))[5][0]; };
    const int level = lit({128, 128, 255, 255});
    EXPECT_GT(lit({128, 218, 218, 255}), level + 10);
    EXPECT_LT(lit({128, 37, 218, 255}), level - 10);
    EXPECT_GT(lit({218, 128, 218, 255}), lit({37, 128, 218, 255}) + 10);  // the sun is to the right
}

INSTANTIATE_TEST_SUITE_P(Rasterisers, Textures, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
