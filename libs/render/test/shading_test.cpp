#include <algorithm>
#include <cmath>
#include <set>

#include "render_test.hpp"

namespace cullis::render {
namespace {

class Shading : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    /// The middle pixel of one instance.
    Pixel colour_of(MeshHandle mesh, const scene::Affine& transform = placed({0, 0, -2}),
                    const scene::Camera& camera = {}) {
        const InstanceHandle subject = gpu_scene.add_instance(mesh, transform);
        renderer.render(camera, with_ids);
        gpu_scene.free_instance(subject);
        EXPECT_EQ(renderer.read_ids()[4], subject.index);
        return renderer.read_colour()[4];
    }

    /// Each wall, the floor and the ceiling, from the middle of a room.
    std::vector<Pixel> room_of(const scene::Material& material) {
        const MeshHandle room = add_cube(gpu_scene.add_material(material));
        std::vector<Pixel> colours;
        for (const glm::dvec3 target :
             {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            colours.push_back(colour_of(room, placed({0, 0, 0}), scene::look_at({0, 0, 0}, target, {1, 2, 3})));
        }
        return colours;
    }

    Renderer renderer{gpu_scene, {.size = {3, 3}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Shading, emitted_light_follows_the_pbr_neutral_curve) {
    // Worked out from the Khronos specification's formulae, then encoded as sRGB.
    EXPECT_EQ(colour_of(add_quad(add_glowing({0.60, 0.24, 0.14}))), (Pixel{197, 124, 89, 255}));
    EXPECT_EQ(colour_of(add_quad(add_glowing({0.04, 0.04, 0.30}))), (Pixel{25, 25, 142, 255}));
    EXPECT_EQ(colour_of(add_quad(add_glowing({1, 1, 1}))), (Pixel{240, 240, 240, 255}));
    EXPECT_EQ(colour_of(add_quad(add_glowing({4, 1, 0}))), (Pixel{253, 183, 150, 255}));
}

TEST_P(Shading, metal_is_never_black_and_the_light_is_neutral) {
    for (const float roughness : {0.0F, 0.5F, 1.0F}) {
        for (const Pixel& colour :
             room_of({.base_colour = glm::vec3(0.8F), .roughness = roughness, .double_sided = true})) {
            EXPECT_GT(colour[0], 90);
            EXPECT_EQ(colour, (Pixel{colour[0], colour[0], colour[0], 255}));
        }
    }
}

TEST_P(Shading, every_side_of_a_room_is_lit_and_has_a_shade_of_its_own) {
    std::set<int> shades;
    for (const Pixel& colour : room_of({.base_colour = glm::vec3(0.6F), .metallic = 0, .double_sided = true})) {
        shades.insert(colour[0]);
    }
    EXPECT_EQ(shades.size(), 6U);
    EXPECT_GT(*shades.begin(), 90);
}

TEST_P(Shading, normals_stay_perpendicular_under_uneven_and_mirrored_scale) {
    const std::vector<glm::vec3> slope{{-2, -1, 1}, {2, -1, 1}, {0, 1, -1}};
    const MeshHandle flat = add_triangles(slope, grey);
    const MeshHandle smooth = add_triangles(slope, grey, {0, 1, 1});
    for (const glm::dvec3 scale : {glm::dvec3(1, 1, 1), {1, 4, 0.5}, {-3, 0.5, 2}}) {
        const scene::Affine transform = placed({0, 0, -5}, scale, 25);
        EXPECT_NEAR(colour_of(smooth, transform)[0], colour_of(flat, transform)[0], 1);
    }
}

TEST_P(Shading, a_vertex_normal_lights_as_a_face_turned_that_way_and_a_back_as_its_front) {
    const MeshHandle leaning = add_quad(grey, {std::sin(1.0F), 0, std::cos(1.0F)});
    const Pixel turned = colour_of(quad, placed({0, 0, -2}, glm::dvec3(1), glm::degrees(1.0)));
    EXPECT_NEAR(colour_of(leaning)[0], turned[0], 1);
    EXPECT_GT(std::abs(colour_of(quad)[0] - turned[0]), 1);
    EXPECT_EQ(colour_of(add_quad(two_sided, {0, 0, 1}), placed({0, 0, -2}, glm::dvec3(1), 180)), colour_of(quad));
}

TEST_P(Shading, an_edge_through_a_pixel_mixes_its_two_sides_in_linear_light) {
    gpu_scene.add_instance(quad, placed({0, 0, -3}, glm::dvec3(9)), add_glowing({0, 0, 0}));
    gpu_scene.add_instance(quad, placed({5, 0, -2}, glm::dvec3(5)), add_glowing(glm::vec3(0.6F)));
    Renderer smooth(gpu_scene, {.size = {3, 3}, .samples = 4, .switches = {.raster = GetParam()}});
    smooth.render({.lens{.vertical_fov_rad = 0.1}});
    const std::span<const Pixel> row = smooth.read_colour().subspan(3, 3);
    // 0, 0.28 and 0.56 in sRGB.
    EXPECT_EQ((std::array{row[0][0], row[1][0], row[2][0]}), (std::array<uint8_t, 3>{0, 144, 197}));
}

TEST_P(Shading, each_primitive_has_its_own_material_unless_its_instance_overrides_them) {
    const std::array materials{add_glowing({0.6F, 0.6F, 0.6F}), add_glowing({1, 1, 1}, true)};
    const std::array primitives{
        scene::Primitive{{{{0, -9, 0}}, {{0, 9, 0}}, {{-9, 0, 0}}}, {0, 1, 2}, 0},
        scene::Primitive{{{{0, -9, 0}}, {{0, 9, 0}}, {{9, 0, 0}}}, {0, 1, 2}, 1},  // seen from its back
    };
    const InstanceHandle subject =
        gpu_scene.add_instance(gpu_scene.add_mesh(scene::cook(primitives), materials), placed({0, 0, -2}));
    const auto left_and_right = [&] {
        renderer.render({.lens{.vertical_fov_rad = 0.1}});
        return std::pair<int, int>(renderer.read_colour()[3][0], renderer.read_colour()[5][0]);
    };
    EXPECT_EQ(left_and_right(), std::pair(197, 240));
    gpu_scene.set_material(subject, materials[1]);
    EXPECT_EQ(left_and_right(), std::pair(240, 240));
}

INSTANTIATE_TEST_SUITE_P(Rasterisers, Shading, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
