#include <algorithm>
#include <bit>
#include <glm/ext/matrix_transform.hpp>

#include "host.hpp"

namespace cullis::cull {
namespace {

using Slots = std::vector<uint32_t>;

constexpr float wall_depth = 0.5F;

/// From `first` to `last`, both included.
struct Pixels {
    glm::ivec2 first;
    glm::ivec2 last;

    glm::dmat4 box_behind_wall() const {
        return box_between(glm::dvec3(glm::dvec2(first) + 0.1, 0.2), glm::dvec3(glm::dvec2(last) + 0.9, 0.3));
    }
    /// Along the axis on which it is farthest; 0 inside.
    int distance_to(glm::ivec2 pixel) const {
        const glm::ivec2 apart = glm::max(glm::max(first - pixel, pixel - last), 0);
        return std::max(apart.x, apart.y);
    }
    int longer_side() const { return std::max(last.x - first.x, last.y - first.y) + 1; }
};

struct Image {
    VkExtent2D extent;
    uint32_t samples;
};

class Pyramid : public testing::GpuTest, public ::testing::WithParamInterface<Image> {
protected:
    glm::ivec2 random_pixel() {
        // The last row and column are where odd sizes go wrong.
        const auto along = [&](uint32_t size) { return random.below(3) == 0 ? size - 1 : random.below(size); };
        return {along(extent.width), along(extent.height)};
    }

    Pixels random_pixels_about(glm::ivec2 pixel) {
        const uint32_t reach = 1U << random.below(std::bit_width(std::max(extent.width, extent.height)));
        const auto offset = [&] { return glm::ivec2(random.below(reach), random.below(reach)); };
        return {pixel - offset(), pixel + offset()};
    }

    VkExtent2D extent = GetParam().extent;
    uint32_t samples = GetParam().samples;
    testing::Random random{3};
};

TEST_P(Pyramid, a_hole_of_one_sample_shows_every_box_over_it_and_none_far_from_it) {
    constexpr uint32_t box_count = 400;
    std::array hosts{Host(device, Level::instances, {extent, box_count, box_count}),
                     Host(device, Level::full, {extent, box_count, box_count})};
    for (int round = 0; round < 32; ++round) {
        Host& host = hosts[round % 2];
        const glm::ivec2 hole = random_pixel();
        std::vector<float> depth(size_t{extent.width} * extent.height * samples, wall_depth);
        depth[(hole.y * extent.width + hole.x) * samples + random.below(samples)] = 0;

        Boxes boxes;
        boxes.add_mesh();
        std::vector<Pixels> covers;
        while (covers.size() < box_count) {
            covers.push_back(random_pixels_about(covers.size() % 2 == 0 ? hole : random_pixel()));
            boxes.add(0, covers.back().box_behind_wall());
        }
        // The second frame draws what the first found visible.
        host.run(boxes, pixel_camera(extent), depth);
        const Culled culled = host.run(boxes, pixel_camera(extent), depth);
        const Slots visible = culled.phases[0].slots();
        ASSERT_EQ(culled.phases[1].slots(), Slots{});

        for (uint32_t slot = 0; slot < box_count; ++slot) {
            const int distance = covers[slot].distance_to(hole);
            const bool kept = std::ranges::binary_search(visible, slot);
            ASSERT_TRUE(kept || distance > 0) << "round " << round << ", slot " << slot;
            // The texels read are less than twice the box's side, with a pixel for the margins.
            ASSERT_TRUE(!kept || distance <= 2 * (covers[slot].longer_side() + 2)) << round << ", slot " << slot;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Pyramid,
                         ::testing::Values(Image{{1, 1}, 1}, Image{{65, 33}, 4}, Image{{70, 70}, 1}, Image{{512, 1}, 4},
                                           Image{{64, 1024}, 1}, Image{{333, 129}, 4}, Image{{8195, 3}, 1}),
                         [](const auto& test) {
                             return std::to_string(test.param.extent.width) + "x" +
                                    std::to_string(test.param.extent.height);
                         });

/// A wall fills the view 10 m ahead.
class Occlusion : public testing::GpuTest {
protected:
    Slots visible(const glm::dvec3& eye = {0, 0, 0}) {
        const auto count = static_cast<uint32_t>(boxes.instances.size());
        Host host(device, Level::instances, {{32, 32}, count, count});
        const std::vector<float> wall(size_t{32} * 32, 0.1F / 10);
        return host.run(boxes, camera_at(eye, perspective(110, 1, 0.1), {32, 32}), wall).phases[1].slots();
    }

    Boxes boxes;
    uint32_t mesh = boxes.add_mesh();
};

TEST_F(Occlusion, only_what_is_strictly_behind_is_culled_however_far_from_the_origin) {
    for (const double out : {0.0, 100e3, 6400e3}) {
        const glm::dvec3 eye(out, 0, -out);
        boxes.instances.clear();
        for (const double distance : {9.999, 10.0, 10.001}) {
            boxes.add(mesh, box_between(eye + glm::dvec3(-1, -1, -distance), eye + glm::dvec3(1, 1, -distance)));
        }
        EXPECT_EQ(visible(eye), (Slots{0, 1})) << out;
    }
}

TEST_F(Occlusion, the_nearest_corner_decides_and_by_depth_not_by_distance) {
    const glm::dmat4 at_the_edge = glm::translate(glm::dmat4(1), {12, 0, -12});
    boxes.add(mesh, glm::scale(glm::rotate(at_the_edge, 0.6, {0, 1, 0}), {4, 0.1, 0.1}));
    boxes.add(mesh, glm::scale(glm::rotate(at_the_edge, 0.4, {0, 1, 0}), {4, 0.1, 0.1}));
    EXPECT_EQ(visible(), Slots{0});
}

TEST_F(Occlusion, a_box_that_reaches_behind_the_camera_is_never_hidden) {
    boxes.add(mesh, box_between({-50, -50, -50}, {50, 50, 50}));
    boxes.add(mesh, box_between({1, 1, -40}, {2, 2, 5}));
    boxes.add(mesh, box_between({1, 1, -40}, {2, 2, 0}));
    boxes.add(mesh, box_between({1, 1, -40}, {2, 2, -11}));
    EXPECT_EQ(visible(), (Slots{0, 1, 2}));
}

}  // namespace
}  // namespace cullis::cull
