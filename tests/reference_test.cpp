// The built-in scenes, against their goldens and against themselves without culling.
#include <png.h>

#include <algorithm>
#include <format>

#include "cullis/render/compare.hpp"
#include "cullis/render/placed_scene.hpp"
#include "cullis/scene/built_in.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::render {
namespace {

constexpr Size size{256, 144};
constexpr glm::dvec3 far_out{100'000, 0, -70'000};

std::vector<Pixel> read_golden(const std::string& name) {
    png_image image{.version = PNG_IMAGE_VERSION};
    std::vector<Pixel> pixels(size.pixels());
    const std::string path = std::format("{}/{}.png", CULLIS_GOLDENS, name);
    if (!png_image_begin_read_from_file(&image, path.c_str()) || Size{image.width, image.height} != size) return {};
    image.format = PNG_FORMAT_RGBA;
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
    return pixels;
}

/// How many pairs of two images' elements pass a test.
template <typename Value>
size_t count_pairs(std::span<const Value> first, std::span<const Value> second, const auto& test) {
    size_t count = 0;
    for (size_t i = 0; i < first.size(); ++i) count += test(first[i], second[i]) ? 1 : 0;
    return count;
}

bool differ_by_over_a_step(const Pixel& a, const Pixel& b) {
    return !std::ranges::equal(a, b, [](int x, int y) { return std::abs(x - y) <= 1; });
}

struct Placing {
    std::string scene;
    bool is_far_out = false;
    bool has_crowd = false;
};

class BuiltIn : public testing::SharedGpuTest, public ::testing::WithParamInterface<Placing> {
protected:
    static scene::Scene make_scene() {
        scene::Scene made =
            scene::make_built_in(GetParam().scene, {.crowd = GetParam().has_crowd}).value_or(scene::Scene{});
        if (GetParam().is_far_out) std::get<scene::Trs>(made.nodes.at(0).parent_from_node).translation += far_out;
        return made;
    }

    void draw(uint32_t frame, Renderer& renderer) {
        placed.follow(pose, pose.seek(frame / 60.0));
        renderer.render_whole(pose.camera(0), {.ids = true});
    }

    /// Requires both rasterisers to draw a frame as its goldens have it, within one step.
    void match_goldens(uint32_t frame, const std::string& prefix, Switches switches = {}) {
        if (device.physical().kind != gpu::PhysicalDevice::Kind::cpu) GTEST_SKIP() << "the goldens are lavapipe's";
        for (const auto& [raster, name] : {std::pair{Raster::compute, "compute"}, {Raster::hardware, "hardware"}}) {
            switches.raster = raster;
            Renderer renderer(gpu_scene, {.size = size, .switches = switches});
            draw(frame, renderer);
            const std::vector<Pixel> golden = read_golden(prefix + "-" + name);
            ASSERT_FALSE(golden.empty()) << "there is no golden of this size";
            EXPECT_EQ(count_pairs<Pixel>(renderer.read_colour(), golden, differ_by_over_a_step), 0U) << name;
        }
    }

    /// Requires culling to change nothing with either rasteriser, and the two to agree on nearly every sample's id.
    void check(std::span<const uint32_t> frames, std::initializer_list<cull::Level> levels) {
        Renderer by_compute(gpu_scene, {.size = size, .switches = {cull::Level::off, Raster::compute}});
        Renderer by_hardware(gpu_scene, {.size = size, .switches = {cull::Level::off, Raster::hardware}});
        std::vector<std::unique_ptr<Renderer>> culled;
        for (const cull::Level level : levels) {
            for (const Raster raster : {Raster::compute, Raster::hardware}) {
                culled.push_back(
                    std::make_unique<Renderer>(gpu_scene, RendererOptions{.size = size, .switches = {level, raster}}));
            }
        }
        for (const uint32_t frame : frames) {
            draw(frame, by_compute);
            draw(frame, by_hardware);
            const size_t disagreeing = count_pairs(by_compute.read_ids(), by_hardware.read_ids(), std::not_equal_to{});
            EXPECT_LE(disagreeing, by_compute.read_ids().size() / 1000) << "frame " << frame;
            for (const auto& renderer : culled) {
                draw(frame, *renderer);
                Renderer& unculled = renderer->raster() == Raster::compute ? by_compute : by_hardware;
                EXPECT_EQ(compare_frames(*renderer, unculled).faults, "") << "frame " << frame;
            }
        }
    }

    scene::Scene source = make_scene();
    scene::Pose pose{source, source.animations.empty() ? nullptr : source.animations.data()};
    GpuScene gpu_scene{device};
    PlacedScene placed{gpu_scene, source, pose};
};

using Reference = BuiltIn;
using Town = BuiltIn;
using TownAlive = BuiltIn;

TEST_P(Reference, matches_its_goldens_within_one_step) {
    match_goldens(60, GetParam().scene);
}

TEST_P(TownAlive, matches_its_goldens_with_birds_and_shadows) {
    match_goldens(60, GetParam().scene, {.shadows = true});
}

TEST_P(Reference, is_unchanged_by_culling_and_the_rasterisers_agree) {
    std::vector<uint32_t> frames{0, 1};
    for (uint32_t frame = 12; !source.animations.empty() && frame < 240; frame += 12) frames.push_back(frame);
    check(frames, {cull::Level::instances, cull::Level::full});
}

TEST_P(Town, is_unchanged_by_culling_and_the_rasterisers_agree) {
    // Each frame draws 12 million triangles twice, so the test far out takes just one, in the street.
    check(GetParam().is_far_out ? std::vector{60U} : std::vector{0U, 60U, 120U, 155U, 200U, 300U, 450U, 599U},
          {cull::Level::full});
}

std::vector<Placing> here_and_far_out(std::initializer_list<std::string> scenes) {
    std::vector<Placing> placings;
    for (const std::string& scene : scenes) placings.insert(placings.end(), {{scene, false}, {scene, true}});
    return placings;
}

std::string name_of(const ::testing::TestParamInfo<Placing>& test) {
    std::string name = test.param.scene + (test.param.is_far_out ? "_100_km_out" : "");
    std::ranges::replace(name, '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Scene, Reference,
                         ::testing::ValuesIn(here_and_far_out({"pbr-sweep", "orrery", "texture-wall", "far-coplanar",
                                                               "uv-grid", "minification", "normal-tangent"})),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Scene, Town, ::testing::ValuesIn(here_and_far_out({"town"})), name_of);
INSTANTIATE_TEST_SUITE_P(Scene, TownAlive,
                         ::testing::Values(Placing{.scene = "town", .has_crowd = true},
                                           Placing{.scene = "town-night", .has_crowd = true}),
                         name_of);

}  // namespace
}  // namespace cullis::render
