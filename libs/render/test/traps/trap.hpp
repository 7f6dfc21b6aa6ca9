// Faults that other cullers and rasterisers have shipped, each with a scene that would expose it.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "../render_test.hpp"

namespace cullis::render {

inline constexpr FrameOptions only_ids{.colour = false, .ids = true};

struct Drawing {
    Raster raster;
    uint32_t samples;

    auto operator<=>(const Drawing&) const = default;
    /// For an image of 64 pixels a side.
    RendererOptions options(cull::Level level) const;
};

std::string drawing_name(const ::testing::TestParamInfo<Drawing>& test);

inline auto each_rasteriser_with(uint32_t samples) {
    return ::testing::Values(Drawing{Raster::compute, samples}, Drawing{Raster::hardware, samples});
}

inline auto every_drawing() {
    return ::testing::Values(Drawing{Raster::compute, 1}, Drawing{Raster::compute, 4}, Drawing{Raster::hardware, 1},
                             Drawing{Raster::hardware, 4});
}

/// Looks along -z, and a unit is a pixel. Its image's top left corner is at the origin.
scene::Camera pixel_camera(Size size);

/// Places a quad or a cube over a rectangle of `pixel_camera`'s image, where y runs down.
scene::Affine over_pixels(const glm::dvec2& low, const glm::dvec2& high, double distance);

/// Of their last frames.
bool same_depth_and_ids(Renderer& first, Renderer& second);

/// Renderers take longer to make than most traps to run, so all that draw in one way share these.
struct Stage : Props {
    Stage(gpu::Device& device, const Drawing& drawing);

    MeshHandle cube = add_cube(grey);
    Renderer unculled;
    /// At `instances`, and at `full`.
    std::array<Renderer, 2> culled;
};

gpu::Device& shared_device();
Stage& shared_stage(const Drawing& drawing);

/// Draws at `instances` and at `full`, and requires of every frame the image that no culling gives. It starts with no
/// instances, no history and 64 pixels a side.
class Trap : public ::testing::TestWithParam<Drawing> {
protected:
    /// A wrong verdict shows only in the frame after it, and the first frame has no occluders to judge by.
    static constexpr int frames_to_settle = 3;

    void TearDown() override;

    /// Slots count up from 0.
    InstanceHandle add(MeshHandle mesh, const scene::Affine& world_from_mesh,
                       std::optional<MaterialHandle> material = {});
    /// Behind the camera.
    InstanceHandle add_unplaced(MeshHandle mesh) { return add(mesh, placed({0, 0, 1e3})); }

    void resize(Size size);

    /// Holds a view for some frames.
    void draw(const scene::Camera& camera, int frames = frames_to_settle);

    /// How many samples of the last frame show an instance.
    size_t samples_of(InstanceHandle subject);
    /// In the last frame, by the level that drew more.
    uint32_t instances_drawn() const;

    Stage& stage = shared_stage(GetParam());
    GpuScene& gpu_scene = stage.gpu_scene;
    Renderer& unculled = stage.unculled;
    std::array<Renderer, 2>& culled = stage.culled;
    /// Of their last frames.
    std::array<FrameStats, 2> stats;

private:
    std::map<uint32_t, InstanceHandle, std::greater<>> added_by_slot_;
};

}  // namespace cullis::render
