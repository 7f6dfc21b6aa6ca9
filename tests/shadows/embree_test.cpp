// The renderer's shadows, against those of Embree's rays.
#include <algorithm>
#include <cmath>
#include <format>
#include <tuple>

#include "cullis/render/placed_scene.hpp"
#include "cullis/render/renderer.hpp"
#include "cullis/testing/gpu_test.hpp"
#include "stage.hpp"
#include "traced_scene.hpp"

namespace cullis::render {
namespace {

using testing::TracedScene;

constexpr Size size{320, 180};
constexpr size_t most_disagreeing = size_t{size.width} * size.height / 1000;
constexpr glm::dvec3 far_out{100'000, 300, -70'000};

/// The instances that a pixel's rays meet, or `no_id`.
struct Traced {
    uint32_t seen = no_id;
    uint32_t caster = no_id;
};

glm::vec3 through_centre(const scene::Camera& camera, uint32_t x, uint32_t y) {
    const double pixel_side = 2 * std::tan(camera.lens.vertical_fov_rad / 2) / size.height;
    const glm::dvec2 offset = pixel_side * (glm::dvec2(x, y) + 0.5 - glm::dvec2(size.width, size.height) / 2.0);
    return camera.world_from_view * glm::dvec3(offset.x, -offset.y, -1);
}

/// A surface that faces away from the sun has no sunlight to lose, so nothing counts as its caster.
Traced trace_pixel(const TracedScene& tracer, const glm::vec3& direction, const glm::vec3& to_sun) {
    constexpr float clearance = 1e-4F;  // About 30 roundings at the size of the stage, and 0.002 of a pixel.
    const std::optional<TracedScene::Hit> seen = tracer.trace(glm::vec3(0), direction);
    if (!seen) return {};
    if (glm::dot(seen->normal, to_sun) <= 0) return {.seen = seen->instance};
    const std::optional<TracedScene::Hit> caster = tracer.trace(seen->point + clearance * seen->normal, to_sun);
    return {.seen = seen->instance, .caster = caster ? caster->instance : no_id};
}

std::vector<Traced> trace_image(const scene::Scene& scene, const scene::Pose& pose) {
    const TracedScene tracer(scene, pose);
    const glm::vec3 to_sun = pose.world_from_light(0)[2];
    std::vector<Traced> pixels;
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x)
            pixels.push_back(trace_pixel(tracer, through_centre(pose.camera(0), x, y), to_sun));
    }
    return pixels;
}

/// Requires each caster to shade far more pixels than may disagree, so that a fault in any one of them shows.
void expect_every_caster_to_matter(const scene::Scene& scene, std::span<const Traced> pixels) {
    for (uint32_t id = 0; id < scene.instances.size(); ++id) {
        const std::string& name = scene.nodes[scene.instances[id].node].name;
        if (name == "ground") continue;
        EXPECT_GT(std::ranges::count(pixels, id, &Traced::caster), 4 * most_disagreeing) << name;
        EXPECT_EQ(std::ranges::contains(pixels, id, &Traced::seen), !name.starts_with("unseen")) << name;
    }
}

size_t count_disagreeing(std::span<const Traced> traced, std::span<const Pixel> shadowed,
                         std::span<const Pixel> plain) {
    constexpr size_t green = 1;
    size_t count = 0;
    for (size_t i = 0; i < traced.size(); ++i) {
        const bool darkened = shadowed[i][green] < plain[i][green];
        if (darkened != (traced[i].caster != no_id)) ++count;
    }
    return count;
}

/// The parameters are the rasteriser, and whether the stage is far out.
class Shadows : public testing::SharedGpuTest, public ::testing::WithParamInterface<std::tuple<Raster, bool>> {
protected:
    static RendererOptions options(bool shadows) {
        return {.size = size, .samples = 1, .switches = {.raster = std::get<Raster>(GetParam()), .shadows = shadows}};
    }

    scene::Scene stage = testing::make_shadow_stage(std::get<bool>(GetParam()) ? far_out : glm::dvec3(0));
    scene::Pose pose{stage, stage.animations.data()};
    GpuScene gpu_scene{device};
    PlacedScene placed{gpu_scene, stage, pose};
};

TEST_P(Shadows, agree_with_embrees_on_all_but_one_pixel_in_a_thousand) {
    Renderer shadowed(gpu_scene, options(true));
    Renderer plain(gpu_scene, options(false));
    for (const double time_s : {0.0, 0.5, 1.0}) {
        SCOPED_TRACE(std::format("at {} s", time_s));
        placed.follow(pose, pose.seek(time_s));
        shadowed.render_whole(pose.camera(0));
        plain.render_whole(pose.camera(0));
        const std::vector<Traced> traced = trace_image(stage, pose);
        expect_every_caster_to_matter(stage, traced);
        const size_t disagreeing = count_disagreeing(traced, shadowed.read_colour(), plain.read_colour());
        EXPECT_LE(disagreeing, most_disagreeing);
        RecordProperty(std::format("disagreeing_at_{}_s", time_s), std::to_string(disagreeing));
    }
}

std::string name_of(const ::testing::TestParamInfo<Shadows::ParamType>& test) {
    const auto [raster, is_far_out] = test.param;
    return std::string(raster == Raster::compute ? "compute" : "hardware") + (is_far_out ? "_100_km_out" : "");
}

INSTANTIATE_TEST_SUITE_P(Rays, Shadows,
                         ::testing::Combine(::testing::Values(Raster::compute, Raster::hardware), ::testing::Bool()),
                         name_of);

}  // namespace
}  // namespace cullis::render
