#include "render_test.hpp"

#include <format>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/gtc/color_space.hpp>

#include "cullis/render/compare.hpp"

namespace cullis::render {
namespace {

const std::vector<glm::vec3>& quad_corners() {
    static const std::vector<glm::vec3> corners{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    return corners;
}

}  // namespace

scene::Affine placed(const glm::dvec3& position, const glm::dvec3& scale, double yaw_deg) {
    return scene::Trs{position, glm::angleAxis(glm::radians(yaw_deg), glm::dvec3(0, 1, 0)), scale}.matrix();
}

scene::Camera wide_camera() {
    return {.lens{.vertical_fov_rad = glm::radians(90.0)}};
}

::testing::AssertionResult shows(const Pixel& pixel, const glm::vec3& colour) {
    const glm::vec3 wanted = 255.0F * glm::convertLinearToSRGB(colour, 2.4F);
    const glm::vec3 error = glm::abs(glm::vec3(pixel[0], pixel[1], pixel[2]) - wanted);
    return ::testing::AssertionResult(std::max({error.r, error.g, error.b}) <= 1)
           << std::format("{} is not ({}, {}, {})", pixel, wanted.r, wanted.g, wanted.b);
}

MaterialHandle Props::add_glowing(const glm::vec3& colour, bool double_sided) {
    return gpu_scene.add_material({.base_colour = glm::vec3(0), .emissive = colour, .double_sided = double_sided});
}

MeshHandle Props::add_triangles(const std::vector<glm::vec3>& corners, MaterialHandle material,
                                const glm::vec3& normal) {
    scene::Primitive primitive;
    for (const glm::vec3& corner : corners) {
        primitive.indices.push_back(static_cast<uint32_t>(primitive.vertices.size()));
        primitive.vertices.push_back({corner, normal});
    }
    return gpu_scene.add_mesh(scene::cook({&primitive, 1}), {&material, 1});
}

MeshHandle Props::add_quad(MaterialHandle material, const glm::vec3& normal) {
    return add_triangles(quad_corners(), material, normal);
}

MeshHandle Props::add_mapped_quad(MaterialHandle material, float uv_end, const glm::vec4& right_colour) {
    scene::Primitive primitive{.indices = {0, 2, 3, 0, 3, 1}};
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        primitive.vertices.push_back({{2 * uv.x - 1, 1 - 2 * uv.y, 0}});
        primitive.texturing.push_back(
            {.uvs = {uv * uv_end, glm::vec2(1 - uv.x, uv.y)}, .colour = uv.x > 0 ? right_colour : glm::vec4(1)});
    }
    return gpu_scene.add_mesh(scene::cook({&primitive, 1}), {&material, 1});
}

MaterialHandle Props::add_textured(const scene::Material& material, const scene::Image& image) {
    const ImageHandle handle = gpu_scene.add_image(image);
    return gpu_scene.add_material(material, {&handle, 1});
}

FrameStats RenderTest::draw_and_compare(Renderer& culled, const scene::Camera& camera, FrameOptions options,
                                        Blended blended) {
    options.ids = true;
    const Switches off{cull::Level::off, culled.raster(), blended};
    Renderer unculled(gpu_scene, {.size = culled.size(), .samples = culled.samples(), .switches = off});
    const FrameStats stats = culled.render_whole(camera, options);
    unculled.render_whole(camera, options);
    EXPECT_EQ(compare_frames(culled, unculled).faults, "");
    return stats;
}

MeshHandle Props::add_cube(MaterialHandle material) {
    std::vector<glm::vec3> corners;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0F, -1.0F}) {
            for (const glm::vec3& flat : quad_corners()) {
                glm::vec3& corner = corners.emplace_back();
                corner[axis] = side;
                corner[(axis + 1) % 3] = flat.x * side;
                corner[(axis + 2) % 3] = flat.y;
            }
        }
    }
    return add_triangles(corners, material);
}

MeshHandle Props::add_arm(MaterialHandle material) {
    constexpr uint32_t segments = 100;
    scene::Primitive strip;
    scene::Deformation& deformation = strip.deformation;
    for (uint32_t i = 0; i < 2 * (segments + 1); ++i) {
        const uint32_t step = i / 2;
        const float x = static_cast<float>(step) / segments;
        strip.vertices.push_back({{x, i % 2 == 0 ? 0.2 : -0.2, 0}, {0, 0, 1}});
        strip.texturing.push_back({.tangent = {1, 0, 0, 1}});
        deformation.starts.push_back({2 * i, i});
        deformation.influences.insert(deformation.influences.end(), {{0, 1 - x}, {1, x}});
        deformation.displacements.push_back({.target = 0, .position = {0, x, 0}});
        if (i % 2 == 0 && step < segments)
            strip.indices.insert(strip.indices.end(), {i, i + 1, i + 3, i, i + 3, i + 2});
    }
    deformation.starts.push_back({4 * (segments + 1), 2 * (segments + 1)});
    return gpu_scene.add_mesh(scene::cook({&strip, 1}), {&material, 1});
}

void Props::pose_arm(InstanceHandle subject, const scene::Affine& left, const scene::Affine& right, float lift) {
    gpu_scene.deform_instances({&subject, 1}, [&](size_t /*i*/, const MeshPose& posed) {
        posed.posed_from_rest[0] = left;
        posed.posed_from_rest[1] = right;
        posed.weights[0] = lift;
    });
}

}  // namespace cullis::render
