// Triangles that are wrongly taken to face away, and samples that are lost or invented along their edges.
#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <numbers>

#include "trap.hpp"

namespace cullis::render {
namespace {

constexpr double turn_rad = 2 * std::numbers::pi;

/// A (2, 3) torus knot, as a tube. Both arguments run from 0 to 1.
glm::dvec3 on_knot(double along, double around) {
    const auto curve = [](double t) {
        const double radius = 2 + std::cos(3 * turn_rad * t);
        return glm::dvec3(radius * std::cos(2 * turn_rad * t), radius * std::sin(2 * turn_rad * t),
                          std::sin(3 * turn_rad * t));
    };
    const glm::dvec3 tangent = glm::normalize(curve(along + 1e-3) - curve(along));
    const glm::dvec3 side = glm::normalize(glm::cross(tangent, {0, 0, 1}));
    const double angle = turn_rad * around;
    return curve(along) + 0.4 * (std::cos(angle) * side - std::sin(angle) * glm::cross(tangent, side));
}

glm::dvec3 on_sphere(double latitude, double longitude) {
    const double radius = std::sin(turn_rad / 2 * latitude);
    return {radius * std::cos(turn_rad * longitude), radius * std::sin(turn_rad * longitude),
            std::cos(turn_rad / 2 * latitude)};
}

class TriangleTrap : public Trap {
protected:
    MeshHandle add_surface(const std::function<glm::dvec3(double, double)>& point_at, int rows, int columns) {
        std::vector<glm::vec3> corners;
        for (int cell = 0; cell < rows * columns; ++cell) {
            for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
                const glm::dvec2 corner(glm::ivec2(cell / columns, cell % columns) + step);
                corners.emplace_back(point_at(corner.x / rows, corner.y / columns));
            }
        }
        return stage.add_triangles(corners, stage.grey);
    }
};

using FacingTrap = TriangleTrap;
using SeamTrap = TriangleTrap;

TEST_P(FacingTrap, mirrored_copies_in_one_draw_all_show_their_fronts_and_none_its_back) {
    const scene::Camera camera = pixel_camera(unculled.size());
    std::vector<InstanceHandle> fronts;
    std::vector<InstanceHandle> backs;
    for (const glm::dvec3 mirror : {glm::dvec3(1, 1, 1), {-1, 1, 1}, {-1, -1, 1}}) {
        const double x = 12 + 20 * static_cast<double>(fronts.size());
        fronts.push_back(add(stage.quad, placed({x, -16, -10}, 8.0 * mirror)));
        backs.push_back(add(stage.quad, placed({x, -48, -10}, 8.0 * mirror, 180)));
        add(stage.quad, placed({x, -16, -20}, mirror));
    }
    draw(camera);
    for (const InstanceHandle front : fronts) EXPECT_EQ(samples_of(front), 256 * GetParam().samples) << front.index;
    for (const InstanceHandle back : backs) EXPECT_EQ(samples_of(back), 0U) << back.index;
    EXPECT_EQ(stats[0].instances_drawn(), 6U);
}

TEST_P(TriangleTrap, thin_triangles_seen_edge_on_keep_every_sample) {
    // Their planes all but hold the eye, so snapping decides which way each faces.
    testing::Random random(8);
    std::vector<glm::vec3> corners;
    for (int triangle = 0; triangle < 6000; ++triangle) {
        const auto offset = [&] { return glm::dvec3(random.between(-1, 1), random.between(-1, 1), 0); };
        const glm::dvec3 a = 1.5 * offset() - glm::dvec3(0, 0, 2);
        const glm::dvec3 b = a + 0.4 * offset();
        corners.insert(corners.end(), {a, b, random.between(0.6, 0.9) * (a + b) + 2e-3 * offset()});
    }
    const InstanceHandle slivers = add(stage.add_triangles(corners, stage.grey), placed({0, 0, 0}));
    for (const double shift : {0.0, 1e-4, 1e-3, 1e-2}) {
        SCOPED_TRACE(shift);
        draw({.eye = {shift, 0, 0}, .lens = wide_camera().lens}, 2);
        EXPECT_GT(samples_of(slivers), 20U);
    }
    if (GetParam().raster == Raster::hardware) {
        EXPECT_LT(stats[1].triangles_drawn(), stats[0].triangles_drawn());
    }
}

TEST_P(FacingTrap, a_coarse_torus_knot_keeps_its_front_faces_when_scaled_sheared_or_double_sided) {
    const InstanceHandle knot = add_unplaced(add_surface(on_knot, 60, 5));
    const scene::Affine plain(1);
    const scene::Affine scaled = placed({0, 0, 0}, {10, 1, 0.1});
    const scene::Affine sheared{{1, 0, 0}, {2, 1, 0}, {0, -1.5, 1}, {0, 0, 0}};
    const std::array<std::pair<scene::Affine, MaterialHandle>, 4> forms{
        {{plain, stage.grey}, {scaled, stage.grey}, {sheared, stage.grey}, {scaled, stage.two_sided}}};
    for (size_t form = 0; form < forms.size(); ++form) {
        gpu_scene.move_instance(knot, forms[form].first);
        gpu_scene.set_material(knot, forms[form].second);
        for (int view = 0; view < 8; ++view) {
            SCOPED_TRACE(std::format("form {}, view {}", form, view));
            draw(scene::look_at(12.0 * on_sphere(0.06 + view / 8.0, view * 0.38), {0, 0, 0}, {0, 1, 0}), 2);
            EXPECT_GT(samples_of(knot), 0U);
            if (GetParam().raster == Raster::hardware) {
                EXPECT_LT(stats[1].triangles_drawn(), 600U);
            }
        }
    }
}

TEST_P(TriangleTrap, flying_through_a_dense_sphere_that_overhangs_the_top_left_corner_leaves_no_stray_sample) {
    const MeshHandle mesh = add_surface(on_sphere, 48, 96);
    const InstanceHandle sphere = add(mesh, placed({0, 0, 0}), stage.two_sided);
    scene::Camera camera = wide_camera();
    for (int step = 0; step < 16; ++step) {
        SCOPED_TRACE(step);
        camera.eye = {0.6, -0.6, 1.6 - 0.13 * step};
        draw(camera, 1);
        EXPECT_GT(samples_of(sphere), 0U);
        if (step > 0) {
            EXPECT_LT(stats[1].meshlets_drawn(), stats[0].meshlets_drawn());
        }

        const std::span<const float> depths = culled.back().read_depth();
        for (size_t sample = 0; sample < depths.size(); ++sample) {
            if (depths[sample] == 0) continue;
            const size_t pixel = sample / GetParam().samples;
            const glm::dvec2 centre = (glm::dvec2(glm::uvec2(pixel % 64, pixel / 64)) + 0.5) / 32.0 - 1.0;
            const double distance = camera.lens.distance_at(depths[sample]);
            const glm::dvec3 point = camera.eye + distance * glm::dvec3(centre.x, -centre.y, -1);
            // A sample is within half a pixel of the centre, and a facet within 0.002 of the sphere.
            ASSERT_NEAR(glm::length(point), 1, 0.002 + distance / 64) << "pixel " << pixel;
        }
    }
}

TEST_P(SeamTrap, a_diagonal_through_pixel_centres_belongs_to_one_of_its_triangles_whichever_is_nearer) {
    const MeshHandle half = stage.add_triangles({{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}, stage.grey);
    const InstanceHandle left = add_unplaced(half);
    const InstanceHandle right = add_unplaced(half);
    add(stage.cube, over_pixels({30, 30}, {34, 34}, 20));
    for (const double slope : {1.0, -1.0}) {
        for (const double right_distance : {9.0, 11.0}) {
            SCOPED_TRACE(std::format("slope {}, distance {}", slope, right_distance));
            gpu_scene.move_instance(left, placed({32, -32, -10}, {32, 32 * slope, 1}));
            gpu_scene.move_instance(right, placed({32, -32, -right_distance}, {-32, -32 * slope, 1}));
            draw(pixel_camera(unculled.size()));
            // By the top-left rule, the 64 on the diagonal go to the triangle on its right.
            EXPECT_EQ(samples_of(left), 64U * 63 / 2);
            EXPECT_EQ(samples_of(right), 64U * 65 / 2);
            EXPECT_EQ(instances_drawn(), 2U);
        }
    }
}

TEST_P(FacingTrap, from_inside_a_cube_none_of_a_thousand_views_has_a_crack) {
    add(stage.cube, placed({0, 0, 0}, glm::dvec3(10)), stage.two_sided);
    resize({61, 47});
    testing::Random random(6);
    const auto inside = [&] { return glm::dvec3(random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)); };
    for (int view = 0; view < 1000; ++view) {
        const scene::Lens lens{.vertical_fov_rad = std::exp2(random.between(-8, 1)),
                               .near = std::exp2(random.between(-16, -2))};
        const scene::Camera camera = scene::look_at(inside(), inside(), {0, 1, 0}, lens);
        if (view % 50 == 0) {
            draw(camera, 1);
        } else {
            culled.back().render(camera, only_ids);
        }
        ASSERT_EQ(std::ranges::count(culled.back().read_ids(), no_id), 0) << "view " << view;
    }
}

INSTANTIATE_TEST_SUITE_P(Of, TriangleTrap, every_drawing(), drawing_name);
INSTANTIATE_TEST_SUITE_P(Of, FacingTrap, each_rasteriser_with(4), drawing_name);
INSTANTIATE_TEST_SUITE_P(Of, SeamTrap, each_rasteriser_with(1), drawing_name);

}  // namespace
}  // namespace cullis::render
