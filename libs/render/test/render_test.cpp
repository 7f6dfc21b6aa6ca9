#include "render_test.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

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

FrameStats last_stats(Renderer& renderer) {
    renderer.finish();
    FrameStats last;
    while (const auto stats = renderer.take_stats()) last = *stats;
    return last;
}

MaterialHandle RenderTest::add_glowing(const glm::vec3& colour, bool double_sided) {
    return gpu_scene.add_material({.base_colour = glm::vec3(0), .emissive = colour, .double_sided = double_sided});
}

MeshHandle RenderTest::add_triangles(const std::vector<glm::vec3>& corners, MaterialHandle material,
                                     const glm::vec3& normal) {
    scene::Primitive primitive;
    for (const glm::vec3& corner : corners) {
        primitive.indices.push_back(static_cast<uint32_t>(primitive.vertices.size()));
        primitive.vertices.push_back({corner, normal});
    }
    return gpu_scene.add_mesh(scene::cook({&primitive, 1}), {&material, 1});
}

MeshHandle RenderTest::add_quad(MaterialHandle material, const glm::vec3& normal) {
    return add_triangles(quad_corners(), material, normal);
}

MeshHandle RenderTest::add_cube(MaterialHandle material) {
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

}  // namespace cullis::render
