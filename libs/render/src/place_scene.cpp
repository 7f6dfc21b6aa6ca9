#include "cullis/render/place_scene.hpp"

namespace cullis::render {

std::vector<InstanceHandle> place_scene(GpuScene& target, const scene::Scene& scene, const scene::Pose& pose) {
    std::vector<ImageHandle> images;
    images.reserve(scene.images.size());
    for (const scene::Image& image : scene.images) images.push_back(target.add_image(image));

    std::vector<MaterialHandle> materials;
    materials.reserve(scene.materials.size());
    for (const scene::Material& material : scene.materials) materials.push_back(target.add_material(material, images));

    std::vector<MeshHandle> meshes;
    meshes.reserve(scene.meshes.size());
    for (const scene::Mesh& mesh : scene.meshes) meshes.push_back(target.add_mesh(mesh, materials));

    std::vector<InstanceHandle> instances;
    instances.reserve(scene.instances.size());
    target.reserve_instances(scene.instances.size());
    for (uint32_t index = 0; index < scene.instances.size(); ++index) {
        const scene::Instance& instance = scene.instances[index];
        const auto material =
            instance.material == scene::none ? std::nullopt : std::optional(materials[instance.material]);
        instances.push_back(target.add_instance(meshes[instance.mesh], pose.world_from_mesh(index), material));
    }
    return instances;
}

}  // namespace cullis::render
