#include "traced_scene.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "embree/posed_mesh.hpp"

namespace cullis::testing {

TracedScene::TracedScene(const scene::Scene& scene, const scene::Pose& pose) : scene_(scene), tracer_(gather(pose)) {}

std::vector<Tracer::Triangle> TracedScene::gather(const scene::Pose& pose) {
    std::vector<Tracer::Triangle> triangles;
    for (uint32_t id = 0; id < scene_.instances.size(); ++id) {
        const scene::Mesh& mesh = scene_.meshes[scene_.instances[id].mesh];
        std::vector<glm::mat4x3> joints(mesh.joint_count);
        pose.joints(id, joints);
        for (const auto& [vertices, material] : triangles_of(mesh)) {
            Tracer::Triangle& triangle = triangles.emplace_back();
            Origin& origin = origins_.emplace_back(id, &scene_.materials[material]);
            for (int i = 0; i < 3; ++i) {
                const glm::dvec4 position(posed_position(mesh, vertices[i], joints), 1);
                triangle[i] = pose.world_from_mesh(id) * position - pose.camera(0).eye;
                if (!mesh.texturing.empty()) origin.uvs[i] = mesh.texturing[vertices[i]].uvs[0];
            }
        }
    }
    return triangles;
}

bool TracedScene::is_solid(const Tracer::Hit& hit) const {
    const Origin& origin = origins_[hit.triangle];
    const scene::Material& material = *origin.material;
    if (material.alpha_mode != scene::AlphaMode::mask || !material.base_colour_texture) return true;
    const scene::Image& image = scene_.images[material.base_colour_texture->image];
    const glm::uvec2 size(image.width, image.height);
    const glm::uvec2 texel = glm::uvec2(glm::fract(origin.uvs * hit.weights) * glm::vec2(size)) % size;
    return static_cast<float>(image.texels[texel.y * size.x + texel.x][3]) / 255 >= material.alpha_cutoff;
}

std::optional<TracedScene::Hit> TracedScene::trace(const glm::vec3& from, const glm::vec3& direction) const {
    return tracer_.trace(from, direction, std::bind_front(&TracedScene::is_solid, this))
        .transform([&](const auto& hit) {
            return Hit{origins_[hit.triangle].instance, hit.point, glm::faceforward(hit.front, direction, hit.front)};
        });
}

}  // namespace cullis::testing
