#pragma once

#include <vector>

#include "cullis/render/renderer.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::render {

/// Scales, turns about y, then moves.
scene::Affine placed(const glm::dvec3& position, const glm::dvec3& scale = glm::dvec3(1), double yaw_deg = 0);

/// At the origin, looking along -z, with a 90° view: at a distance d, a square image spans -d to d.
scene::Camera wide_camera();

inline constexpr FrameOptions with_ids{.ids = true};

inline auto both_rasterisers() {
    return ::testing::Values(Raster::compute, Raster::hardware);
}

inline std::string raster_name(const ::testing::TestParamInfo<Raster>& test) {
    return test.param == Raster::compute ? "compute" : "hardware";
}

/// Waits for the last frame.
FrameStats last_stats(Renderer& renderer);

class RenderTest : public testing::GpuTest {
protected:
    /// A material that comes out near its colour whatever the light.
    MaterialHandle add_glowing(const glm::vec3& colour, bool double_sided = false);
    /// Three corners a triangle.
    MeshHandle add_triangles(const std::vector<glm::vec3>& corners, MaterialHandle material,
                             const glm::vec3& normal = {});
    /// From -1 to 1 in x and y, facing +z.
    MeshHandle add_quad(MaterialHandle material, const glm::vec3& normal = {});
    /// From -1 to 1, facing outwards.
    MeshHandle add_cube(MaterialHandle material);

    GpuScene gpu_scene{device};
    MaterialHandle grey = gpu_scene.add_material({.base_colour = glm::vec3(0.5), .metallic = 0});
    MaterialHandle two_sided =
        gpu_scene.add_material({.base_colour = glm::vec3(0.5), .metallic = 0, .double_sided = true});
    MeshHandle quad = add_quad(grey);
};

}  // namespace cullis::render
