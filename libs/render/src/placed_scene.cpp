#include "cullis/render/placed_scene.hpp"

#include <algorithm>
#include <format>
#include <iterator>

#include "cullis/error.hpp"

namespace cullis::render {

PlacedScene::PlacedScene(GpuScene& target, const scene::Scene& scene, const scene::Pose& pose)
    : target_(&target), scene_(&scene) {
    std::vector<ImageHandle> images;
    images.reserve(scene.images.size());
    for (const scene::Image& image : scene.images) images.push_back(target.add_image(image));

    materials_.reserve(scene.materials.size());
    for (const scene::Material& material : scene.materials) materials_.push_back(target.add_material(material, images));

    std::vector<MeshHandle> meshes;
    meshes.reserve(scene.meshes.size());
    for (const scene::Mesh& mesh : scene.meshes) meshes.push_back(target.add_mesh(mesh, materials_));

    for (const auto& [mesh, proxy] : scene.shadow_proxies) target.set_shadow_proxy(meshes.at(mesh), meshes.at(proxy));

    target.set_daylight(scene.daylight);
    lights_.reserve(scene.lights.size());
    for (uint32_t index = 0; index < scene.lights.size(); ++index) {
        lights_.push_back(target.add_light(scene.lights[index].light, pose.world_from_light(index)));
    }

    instances_.reserve(scene.instances.size());
    target.reserve_instances(scene.instances.size());
    for (uint32_t index = 0; index < scene.instances.size(); ++index) {
        const scene::Instance& instance = scene.instances[index];
        instances_.push_back(
            target.add_instance(meshes[instance.mesh], pose.world_from_mesh(index), material_of(index)));
        if (scene.deforms(instance)) deforming_.push_back(index);
    }
    deform(pose, deforming_);
}

std::optional<MaterialHandle> PlacedScene::material_of(uint32_t index) const {
    const uint32_t material = scene_->instances[checked(index)].material;
    return material == scene::none ? std::nullopt : std::optional(materials_[material]);
}

void PlacedScene::follow(const scene::Pose& pose, std::span<const uint32_t> indices) {
    for (const uint32_t light : pose.moving_lights()) target_->move_light(lights_[light], pose.world_from_light(light));
    // A std::function holds a reference without allocating.
    const auto world_from_mesh_of = [&](size_t i) { return pose.world_from_mesh(indices[i]); };
    target_->move_instances(handles_of(indices), std::cref(world_from_mesh_of));
    if (scene_->skins.empty() && scene_->morphs.empty()) return;
    deforming_.clear();
    std::ranges::copy_if(indices, std::back_inserter(deforming_),
                         [&](uint32_t index) { return scene_->deforms(scene_->instances[index]); });
    deform(pose, deforming_);
}

uint32_t PlacedScene::checked(uint32_t index) const {
    if (index < scene_->instances.size()) return index;
    throw Error(Error::Kind::contract, std::format("the scene has no instance {}", index));
}

void PlacedScene::deform(const scene::Pose& pose, std::span<const uint32_t> indices) {
    const auto write_pose = [&](size_t i, const MeshPose& posed) {
        pose.joints(indices[i], posed.posed_from_rest);
        std::ranges::copy(pose.weights(indices[i]), posed.weights.begin());
    };
    target_->deform_instances(handles_of(indices), std::cref(write_pose));
}

std::span<const InstanceHandle> PlacedScene::handles_of(std::span<const uint32_t> indices) {
    handles_.resize(indices.size());
    std::ranges::transform(indices, handles_.begin(), [&](uint32_t index) { return instance(index); });
    return handles_;
}

}  // namespace cullis::render
