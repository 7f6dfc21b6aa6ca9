// A depth pyramid that loses part of the image, or is read at the wrong level.
#include <algorithm>
#include <cmath>
#include <format>

#include "trap.hpp"

namespace cullis::render {
namespace {

class PyramidTrap : public Trap {
protected:
    /// Moves two walls to cover all the image but a strip, from `start` to `end` along an axis.
    void open_gap(int axis, double start, double end) {
        glm::dvec2 low(-1000);
        glm::dvec2 high(1000);
        high[axis] = start;
        gpu_scene.move_instance(walls[0], over_pixels(low, high, 10));
        low[axis] = end;
        high[axis] = 1000;
        gpu_scene.move_instance(walls[1], over_pixels(low, high, 10));
    }

    std::array<InstanceHandle, 2> walls{add_unplaced(stage.quad), add_unplaced(stage.quad)};
};

using MultisampledPyramidTrap = PyramidTrap;

TEST_P(PyramidTrap, a_slit_in_any_row_or_column_of_an_odd_image_shows_the_cubes_behind_it) {
    // Each side is tested at its own level. The two sets take turns, so those behind the slit were hidden a frame ago.
    constexpr std::array sides{1.0, 3.0, 9.0, 27.0, 81.0};
    std::array<std::array<InstanceHandle, sides.size()>, 2> sets;
    for (auto& set : sets) std::ranges::generate(set, [&] { return add_unplaced(stage.cube); });

    for (const Size size : {Size{65, 33}, {70, 70}}) {
        resize(size);
        const glm::dvec2 extent(size.width, size.height);
        for (int axis = 0; axis < 2; ++axis) {
            for (int line = 0; line < extent[axis]; ++line) {
                SCOPED_TRACE(std::format("{}x{}, axis {}, line {}", size.width, size.height, axis, line));
                open_gap(axis, line, line + 1);
                glm::dvec2 on_slit(10.5);
                glm::dvec2 off_slit(10.5);
                on_slit[axis] = line + 0.5;
                off_slit[axis] = line < 16 ? 24.5 : 4.5;
                std::swap(sets[0], sets[1]);
                for (size_t i = 0; i < sides.size(); ++i) {
                    const double distance = 20 + 3.0 * static_cast<double>(i);
                    gpu_scene.move_instance(sets[0][i],
                                            over_pixels(on_slit - sides[i] / 2, on_slit + sides[i] / 2, distance));
                    gpu_scene.move_instance(sets[1][i], over_pixels(off_slit - 0.5, off_slit + 0.5, distance));
                }
                draw(pixel_camera(size), line == 0 ? frames_to_settle : 1);
                ASSERT_EQ(samples_of(sets[0][0]), 1U);
                // They arrive in phase two only if the last frame culled them.
                if (line > 0) {
                    ASSERT_EQ(stats[0].phases[1].instances_drawn, sides.size());
                }
            }
        }
    }
}

TEST_P(PyramidTrap, a_quad_of_15_pixels_shows_one_pixel_past_any_side_of_a_wall_at_any_offset) {
    const Size size{128, 128};
    resize(size);
    // From the top left of a wall of 64 pixels. The last is wholly behind it.
    constexpr std::array<glm::dvec2, 5> corners{{{-1, 24}, {50, 24}, {24, -1}, {24, 50}, {24, 24}}};
    std::array<InstanceHandle, corners.size()> quads;
    std::ranges::generate(quads, [&] { return add_unplaced(stage.quad); });

    for (int offset = 0; offset < 32; ++offset) {
        SCOPED_TRACE(offset);
        const glm::dvec2 wall(16 + offset);
        gpu_scene.move_instance(walls[0], over_pixels(wall, wall + 64.0, 10));
        for (size_t i = 0; i < quads.size(); ++i)
            gpu_scene.move_instance(quads[i], over_pixels(wall + corners[i], wall + corners[i] + 15.0, 20));
        draw(pixel_camera(size), offset == 0 ? frames_to_settle : 2);
        for (size_t i = 0; i < 4; ++i) ASSERT_EQ(samples_of(quads[i]), 15U) << i;
        ASSERT_EQ(instances_drawn(), 5U);
    }
}

TEST_P(PyramidTrap, a_room_shows_what_is_inside_and_hides_what_is_outside_in_an_image_of_any_shape) {
    add(stage.cube, placed({0, 0, 0}, glm::dvec3(10)), stage.two_sided);
    const InstanceHandle screen = add(stage.quad, placed({0, 0, -9}, glm::dvec3(8)));
    add(stage.quad, placed({0, 0, -18}, glm::dvec3(16)));
    const InstanceHandle inside = add_unplaced(stage.cube);
    const InstanceHandle outside = add_unplaced(stage.cube);

    for (const Size size : {Size{1024, 64}, {64, 1024}, {512, 1}, {1, 1}}) {
        SCOPED_TRACE(std::format("{}x{}", size.width, size.height));
        resize(size);
        // The longer side spans 90°, and the cubes are near its end.
        const glm::dvec3 end = size.width < size.height ? glm::dvec3(0, -6, -7) : glm::dvec3(6, 0, -7);
        gpu_scene.move_instance(inside, placed(end, glm::dvec3(0.5)));
        gpu_scene.move_instance(outside, placed(2.0 * end));
        draw({.lens{.vertical_fov_rad = 2 * std::atan(std::min(1 / size.aspect(), 1.0))}});
        EXPECT_GT(samples_of(screen), 0U);
        EXPECT_EQ(samples_of(inside) > 0, size.pixels() > 1);
        EXPECT_EQ(instances_drawn(), 3U);
    }
}

TEST_P(MultisampledPyramidTrap, a_gap_of_a_quarter_pixel_shows_a_cube_through_whichever_sample_it_holds) {
    const InstanceHandle behind = add(stage.cube, over_pixels({30, 30}, {35, 35}, 20));
    for (int axis = 0; axis < 2; ++axis) {
        for (const double start : {32.0, 32.25, 32.5, 32.75}) {
            SCOPED_TRACE(std::format("axis {}, from {}", axis, start));
            open_gap(axis, start, start);
            draw(pixel_camera(unculled.size()));
            EXPECT_EQ(instances_drawn(), 2U);
            open_gap(axis, start, start + 0.25);
            draw(pixel_camera(unculled.size()), 1);
            EXPECT_EQ(samples_of(behind), 5U);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Of, PyramidTrap, each_rasteriser_with(1), drawing_name);
INSTANTIATE_TEST_SUITE_P(Of, MultisampledPyramidTrap, each_rasteriser_with(4), drawing_name);

}  // namespace
}  // namespace cullis::render
