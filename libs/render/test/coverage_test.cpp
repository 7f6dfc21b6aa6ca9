#include <algorithm>
#include <cmath>

#include "cullis/render/compare.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

// The image's sides are powers of two and the view is orthographic, so a vertex lands exactly where a test puts it.
constexpr Size size{512, 256};
constexpr int64_t steps_per_pixel = 256;

struct Point {
    int64_t x;
    int64_t y;
};

struct FlatTriangle {
    std::array<Point, 3> corners;
    std::array<double, 3> distances;
};

int64_t cross(Point origin, Point a, Point b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

/// The oracle: a triangle's distance at a point, or 0 where it does not cover it. The top-left rule is put another
/// way here: the point is nudged right by a little, and down by much less, and must then be strictly inside.
double distance_at(const FlatTriangle& triangle, Point point) {
    const auto& [a, b, c] = triangle.corners;
    const int64_t area = cross(a, b, c);
    double distance = 0;
    for (size_t i = 0; i < 3; ++i) {
        const Point from = triangle.corners[(i + 1) % 3];
        const Point to = triangle.corners[(i + 2) % 3];
        const int64_t weight = cross(from, to, point);
        const int64_t nudge = from.y != to.y ? from.y - to.y : to.x - from.x;
        if (area == 0 || ((weight != 0 ? weight : nudge) > 0) != (area > 0)) return 0;
        distance += triangle.distances[i] * static_cast<double>(weight) / static_cast<double>(area);
    }
    return distance;
}

class Coverage : public RenderTest, public ::testing::WithParamInterface<uint32_t> {
protected:
    /// Half the corners lie on the grid that samples lie on, so that edges often pass exactly through samples.
    Point random_point_near(Point centre, double reach_pixels) {
        const int64_t grid = random.below(2) == 0 ? steps_per_pixel / 2 / samples : 1;
        const auto near = [&](int64_t value) {
            return (value + std::llround(random.between(-1, 1) * reach_pixels * steps_per_pixel)) / grid * grid;
        };
        return {near(centre.x), near(centre.y)};
    }

    /// Each is behind the one before, by more than its own depth varies.
    void add_triangle(double length_pixels, double width_pixels) {
        const Point a = random_point_near({size.width * steps_per_pixel / 2, size.height * steps_per_pixel / 2}, 270);
        const Point b = random_point_near(a, length_pixels);
        FlatTriangle triangle{{a, b, random_point_near(b, width_pixels)}};
        std::vector<glm::vec3> corners;
        for (size_t i = 0; i < 3; ++i) {
            triangle.distances[i] = 1 + static_cast<double>(triangles.size()) + random.below(8) / 16.0;
            const glm::dvec2 pixel = glm::dvec2(triangle.corners[i].x, triangle.corners[i].y) / double{steps_per_pixel};
            corners.emplace_back(pixel.x - size.width / 2.0, size.height / 2.0 - pixel.y, -triangle.distances[i]);
        }
        gpu_scene.add_instance(add_triangles(corners, two_sided), placed({0, 0, 0}));
        triangles.push_back(triangle);
    }

    void add_triangles_of_every_shape() {
        for (int i = 0; i < 500; ++i) add_triangle(std::exp2(random.between(-1, 4)), std::exp2(random.between(-1, 4)));
        for (int i = 0; i < 100; ++i) add_triangle(std::exp2(random.between(4, 13)), std::exp2(random.between(-3, 2)));
        for (int i = 0; i < 60; ++i) add_triangle(std::exp2(4 + i / 7.5), std::exp2(4 + i / 7.5));
    }

    Point position_of(size_t sample) const {
        constexpr std::array<Point, 4> standard{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
        const Point offset = samples == 1 ? Point{128, 128} : standard[sample % 4];
        const auto pixel = static_cast<int64_t>(sample / samples);
        return {pixel % size.width * steps_per_pixel + offset.x, pixel / size.width * steps_per_pixel + offset.y};
    }

    uint32_t samples = GetParam();
    scene::Camera camera{.lens{.kind = scene::Lens::Kind::orthographic, .height = size.height, .near = 0, .far = 1024}};
    testing::Random random{5};
    std::vector<FlatTriangle> triangles;
};

TEST_P(Coverage, every_sample_is_the_oracles_for_specks_slivers_and_sheets) {
    add_triangles_of_every_shape();
    Renderer renderer(gpu_scene, {.size = size, .samples = samples});
    renderer.render(camera, with_ids);
    const std::span<const uint32_t> ids = renderer.read_ids();
    const std::span<const float> depths = renderer.read_depth();

    for (size_t sample = 0; sample < ids.size(); ++sample) {
        const Point point = position_of(sample);
        const auto front = std::ranges::find_if(triangles, [&](const auto& t) { return distance_at(t, point) > 0; });
        const bool is_empty = front == triangles.end();
        ASSERT_EQ(ids[sample], is_empty ? no_id : front - triangles.begin()) << "at " << point.x << ", " << point.y;
        if (is_empty) continue;
        ASSERT_NEAR(camera.lens.distance_at(depths[sample]), distance_at(*front, point), 0.01) << "id " << ids[sample];
    }
}

TEST_P(Coverage, full_queues_change_no_sample) {
    add_triangles_of_every_shape();
    Renderer roomy(gpu_scene, {.size = size, .samples = samples});
    roomy.render(camera, with_ids);
    for (const uint32_t capacity : {0U, 16U}) {
        Renderer cramped(gpu_scene, {.size = size, .samples = samples, .queue_capacity = capacity});
        cramped.render(camera, with_ids);
        EXPECT_EQ(compare_frames(roomy, cramped).faults, "");
    }
}

INSTANTIATE_TEST_SUITE_P(Samples, Coverage, ::testing::Values(1U, 4U), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace cullis::render
