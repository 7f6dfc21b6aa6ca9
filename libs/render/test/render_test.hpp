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

/// Looks along -z at the square from -1 to 1.
inline scene::Camera flat_camera() {
    return {.lens{.kind = scene::Lens::Kind::orthographic, .height = 2}};
}

/// Whether a pixel shows a colour, given in linear light, to within a step.
::testing::AssertionResult shows(const Pixel& pixel, const glm::vec3& colour);

/// Instances drawn in phase one, and in phase two.
using PhaseCounts = std::array<uint32_t, 2>;

inline PhaseCounts instances_by_phase(const FrameStats& stats) {
    return {stats.phases[0].instances_drawn, stats.phases[1].instances_drawn};
}

/// A GpuScene, and things to put in it.
struct Props {
    explicit Props(gpu::Device& device) : gpu_scene(device) {}

    /// A material that comes out near its colour whatever the light.
    MaterialHandle add_glowing(const glm::vec3& colour, bool double_sided = false);
    /// A material whose textures all use one image.
    MaterialHandle add_textured(const scene::Material& material, const scene::Image& image);
    /// Three corners a triangle.
    MeshHandle add_triangles(const std::vector<glm::vec3>& corners, MaterialHandle material,
                             const glm::vec3& normal = {});
    /// From -1 to 1 in x and y, facing +z.
    MeshHandle add_quad(MaterialHandle material, const glm::vec3& normal = {});
    /// The same with UVs: set 0 runs from 0 at the top left to `uv_end`, and set 1 is its mirror image in u. Its
    /// vertices are white on the left.
    MeshHandle add_mapped_quad(MaterialHandle material, float uv_end = 1, const glm::vec4& right_colour = glm::vec4(1));
    /// From -1 to 1, facing outwards.
    MeshHandle add_cube(MaterialHandle material);
    /// A strip from x = 0 to 1, of many meshlets. It follows joint 0 on the left and joint 1 on the right, and its one
    /// target lifts the right.
    MeshHandle add_arm(MaterialHandle material);
    void pose_arm(InstanceHandle subject, const scene::Affine& left, const scene::Affine& right, float lift = 0);

    GpuScene gpu_scene;
    MaterialHandle grey = gpu_scene.add_material({.base_colour = glm::vec3(0.5), .metallic = 0});
    MaterialHandle two_sided =
        gpu_scene.add_material({.base_colour = glm::vec3(0.5), .metallic = 0, .double_sided = true});
    MeshHandle quad = add_quad(grey);
};

// NOLINTNEXTLINE(misc-multiple-inheritance): the traps use Props that outlive a test
class RenderTest : public testing::SharedGpuTest, protected Props {
protected:
    RenderTest() : Props(device) {}

    /// Draws a frame with `culled`, which must match one drawn with no culling.
    FrameStats draw_and_compare(Renderer& culled, const scene::Camera& camera, FrameOptions options = {},
                                Blended blended = Blended::layered);
};

}  // namespace cullis::render
