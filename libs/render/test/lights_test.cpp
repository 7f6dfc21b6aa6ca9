#include <algorithm>

#include "render_test.hpp"

namespace cullis::render {
namespace {

using Kind = scene::Light::Kind;

/// A dark scene, with a wall 4 units away that fills either camera's view.
class PunctualLights : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    PunctualLights() {
        gpu_scene.set_daylight(0);
        gpu_scene.add_instance(quad, placed({0, 0, -4}, glm::dvec3(9)));
    }

    /// In the middle row of `flat_camera`'s view, where column 4 is at x = 0 and each is 2/9 wide.
    int red_at(int column = 4) {
        renderer.render(flat_camera());
        return renderer.read_colour()[4 * 9 + column][0];
    }

    int red_under(const scene::Light& light, const scene::Affine& place, int column = 4) {
        const LightHandle handle = gpu_scene.add_light(light, place);
        const int red = red_at(column);
        gpu_scene.free_light(handle);
        return red;
    }

    Renderer renderer{gpu_scene, {.size = {9, 9}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(PunctualLights, a_point_light_falls_off_with_the_square_of_distance_and_ends_at_its_range) {
    EXPECT_EQ(red_at(), 0);
    const int one_unit = red_under({.kind = Kind::directional}, placed({0, 0, 0}));
    EXPECT_GT(one_unit, 80);
    EXPECT_NEAR(red_under({}, placed({0, 0, -3})), one_unit, 1);
    EXPECT_NEAR(red_under({.intensity = glm::vec3(9)}, placed({0, 0, -1})), one_unit, 1);
    // At half its range, the window is 1 - 1/16.
    EXPECT_NEAR(red_under({.intensity = glm::vec3(16.0F / 15), .range = 2}, placed({0, 0, -3})), one_unit, 1);
    EXPECT_EQ(red_under({.intensity = glm::vec3(1000), .range = 0.99F}, placed({0, 0, -3})), 0);
}

TEST_P(PunctualLights, a_spot_is_a_point_light_inside_its_inner_cone_and_dark_outside_its_outer) {
    const scene::Light spot{.kind = Kind::spot, .inner_cone_rad = 0.3F, .outer_cone_rad = 0.6F};
    const scene::Affine place = placed({0, 0, -3});
    EXPECT_EQ(red_under(spot, place, 5), red_under({}, place, 5));
    EXPECT_GT(red_under(spot, place, 6), 0);
    EXPECT_LT(red_under(spot, place, 6), red_under({}, place, 6));
    EXPECT_EQ(red_under(spot, place, 8), 0);
    EXPECT_EQ(red_under(spot, placed({0, 0, -3}, glm::dvec3(1), 180)), 0);
}

TEST_P(PunctualLights, directional_lights_add_up_whichever_is_the_sun) {
    const int one = red_under({.kind = Kind::directional}, placed({0, 0, 0}));
    const int two = red_under({.kind = Kind::directional, .intensity = glm::vec3(2)}, placed({0, 0, 0}));
    const LightHandle first = gpu_scene.add_light({.kind = Kind::directional}, placed({0, 0, 0}));
    const LightHandle second = gpu_scene.add_light({.kind = Kind::directional}, placed({0, 0, 0}));
    EXPECT_NEAR(red_at(), two, 1);
    gpu_scene.free_light(first);
    EXPECT_EQ(red_at(), one);
    gpu_scene.move_light(second, placed({0, 0, 0}, glm::dvec3(1), 180));
    EXPECT_EQ(red_at(), 0);
}

TEST_P(PunctualLights, froxels_change_no_bit_even_where_hundreds_crowd_into_one) {
    testing::Random random(1);
    const glm::dvec3 far_out(1e5, 0, 0);
    const auto point = [&] {
        return far_out + glm::dvec3(random.between(-9, 9), random.between(-9, 9), random.between(-20, 2));
    };
    const MeshHandle cube = add_cube(grey);
    const MaterialHandle glass = gpu_scene.add_material({.alpha = 0.5F, .alpha_mode = scene::AlphaMode::blend});
    for (int i = 0; i < 40; ++i)
        gpu_scene.add_instance(cube, placed(point(), glm::dvec3(1), 9 * i), i % 4 ? grey : glass);
    gpu_scene.add_instance(quad, placed(far_out + glm::dvec3(0, 0, -9), glm::dvec3(2)));
    for (int i = 0; i < 300; ++i) {
        gpu_scene.add_light(
            {.kind = i % 2 ? Kind::spot : Kind::point, .range = static_cast<float>(random.between(0.5, 5))},
            placed(point(), glm::dvec3(1), 7 * i));
        gpu_scene.add_light({.intensity = glm::vec3(0.01F), .range = 3}, placed(far_out + glm::dvec3(0, 0, -8)));
    }

    Renderer culled(gpu_scene, {.size = {70, 50}, .switches = {.raster = GetParam()}});
    Renderer unculled(gpu_scene, {.size = {70, 50}, .switches = {.raster = GetParam(), .froxel_lights = false}});
    for (scene::Camera camera :
         {wide_camera(), scene::Camera{.lens{.kind = scene::Lens::Kind::orthographic, .height = 12}}}) {
        camera.eye = far_out;
        for (Renderer* one : {&culled, &unculled}) one->render_whole(camera, with_ids);
        EXPECT_TRUE(std::ranges::equal(culled.read_colour(), unculled.read_colour()));
        EXPECT_GT(std::ranges::count_if(culled.read_colour(), [](const Pixel& pixel) { return pixel[0] > 20; }), 100);
    }
}

TEST_P(PunctualLights, the_count_is_black_where_no_light_is_near) {
    gpu_scene.add_light({.range = 0.5F}, placed({0, 0, -4}));
    renderer.resize({64, 64});
    renderer.render(wide_camera(), {.show = Show::light_count});
    EXPECT_GT(renderer.read_colour()[32 * 64 + 32][2], 200);
    EXPECT_EQ(renderer.read_colour()[0], (Pixel{0, 0, 0, 255}));
}

TEST_P(PunctualLights, a_light_that_cannot_be_is_refused) {
    EXPECT_TRUE(testing::throws(Error::Kind::input, "range", [&] { gpu_scene.add_light({.range = 0}, placed({})); }));
    EXPECT_TRUE(testing::throws(Error::Kind::input, "place", [&] { gpu_scene.add_light({}, placed({1e20, 0, 0})); }));
}

INSTANTIATE_TEST_SUITE_P(Raster, PunctualLights, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
