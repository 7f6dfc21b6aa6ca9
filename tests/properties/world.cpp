#include "world.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

namespace cullis::testing {
namespace {

constexpr size_t usual_mesh_count = 8;

}  // namespace

World::World(gpu::Device& device, Random& random, const Extras& extras)
    : random_(random),
      arena_(random_arena(random)),
      population_(random.one_of({30U, 100U, 100U, 300U})),
      gpu_scene_(device) {
    add_materials();
    add_hidden_slots(extras.hidden_slots);
    if (extras.has_lights) lights_.resize(random_.one_of({3, 30, 100}));
    for (render::LightHandle& light : lights_) light = add_light();
    while (meshes_.size() < usual_mesh_count) add_mesh();
    while (instances_.size() < population_) add_instance();
}

void World::add_materials() {
    materials_.resize(6);
    materials_[0].double_sided = materials_[1].double_sided = true;
    if (random_.one_in(2)) materials_.push_back({.double_sided = true, .alpha_mode = scene::AlphaMode::mask});
    if (random_.one_in(3)) materials_.push_back({.alpha = 0.6F, .alpha_mode = scene::AlphaMode::blend});
    for (scene::Material& material : materials_) {
        material.base_colour = glm::abs(random_point(random_));
        material.metallic = 0;
        material_handles_.push_back(gpu_scene_.add_material(material));
    }
}

void World::add_hidden_slots(uint32_t count) {
    if (count == 0) return;
    const render::MeshHandle empty = gpu_scene_.add_mesh({}, {});
    std::vector<render::InstanceHandle> handles(count);
    for (render::InstanceHandle& handle : handles) {
        handle = gpu_scene_.add_instance(empty, scene::Affine(1));
        gpu_scene_.set_hidden(handle, true);
    }
    for (uint32_t slot = 0; slot < count; slot += random_.one_of({1U, 1U, 1U, count / population_}))
        gpu_scene_.free_instance(handles[slot]);
    gpu_scene_.upload();
}

void World::edit() {
    if (!lights_.empty() && random_.one_in(3)) {
        render::LightHandle& light = lights_[random_.below(lights_.size())];
        gpu_scene_.free_light(std::exchange(light, add_light()));
    }
    if (random_.one_in(300)) {
        while (!instances_.empty()) free_instance(0);
    } else if (random_.one_in(40)) {
        meshes_.size() > usual_mesh_count ? free_mesh() : add_mesh();
    } else if (random_.one_in(40)) {
        move_all();
    } else if (instances_.size() < population_ / 2) {
        for (uint32_t left = 1 + random_.below(population_); left > 0; --left) add_instance();
    } else if (instances_.size() < population_ && random_.one_in(3)) {
        add_instance();
    } else {
        edit_instance(random_.below(instances_.size()));
    }
}

void World::add_mesh() {
    Mesh mesh{random_mesh(random_, static_cast<uint32_t>(materials_.size()))};
    mesh.handle = gpu_scene_.add_mesh(mesh.cooked, material_handles_);
    meshes_.push_back(std::make_shared<const Mesh>(std::move(mesh)));
}

void World::free_mesh() {
    const std::shared_ptr<const Mesh> mesh = meshes_[random_.below(meshes_.size())];
    for (size_t index = instances_.size(); index-- > 0;) {
        if (instances_[index].mesh == mesh) free_instance(index);
    }
    gpu_scene_.free_mesh(mesh->handle);
    std::erase(meshes_, mesh);
}

void World::add_instance() {
    Instance instance{.mesh = meshes_[random_.below(meshes_.size())]};
    instance.world_from_mesh = random_transform(random_, arena_, *instance.mesh);
    // A twin ties with its sibling at every sample.
    if (!instances_.empty() && random_.one_in(20)) {
        const Instance& sibling = instances_[random_.below(instances_.size())];
        instance = {.mesh = sibling.mesh, .world_from_mesh = sibling.world_from_mesh};
    }
    instance.handle = gpu_scene_.add_instance(instance.mesh->handle, instance.world_from_mesh);
    if (random_.one_in(2)) pose(instance);
    instances_.push_back(std::move(instance));
}

void World::free_instance(size_t index) {
    gpu_scene_.free_instance(instances_[index].handle);
    std::swap(instances_[index], instances_.back());
    instances_.pop_back();
}

void World::edit_instance(size_t index) {
    Instance& instance = instances_[index];
    switch (random_.below(6)) {
        case 0:
            free_instance(index);
            break;
        case 1:
            instance.is_hidden = !instance.is_hidden && random_.one_in(2);
            gpu_scene_.set_hidden(instance.handle, instance.is_hidden);
            break;
        case 2:
            instance.material = random_.one_in(3) ? std::nullopt : std::optional(random_.below(materials_.size()));
            gpu_scene_.set_material(instance.handle,
                                    instance.material.transform([&](uint32_t i) { return material_handles_[i]; }));
            break;
        case 3:
            pose(instance);
            break;
        default:
            instance.world_from_mesh = random_transform(random_, arena_, *instance.mesh);
            gpu_scene_.move_instance(instance.handle, instance.world_from_mesh);
    }
}

/// Each joint turns the mesh about its centre, and shifts it.
void World::pose(Instance& instance) {
    const Mesh& mesh = *instance.mesh;
    if (mesh.cooked.deformation.empty()) return;
    instance.weights = {static_cast<float>(random_.between(-1, 2))};
    instance.joints.resize(mesh.cooked.joint_count);
    for (glm::mat4x3& joint : instance.joints) {
        const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(1, random_point(random_))));
        joint = scene::Affine(turn[0], turn[1], turn[2],
                              mesh.centre - turn * mesh.centre + 3 * mesh.radius * random_point(random_));
    }
    gpu_scene_.deform_instances({&instance.handle, 1}, [&](size_t, const render::MeshPose& pose) {
        std::ranges::copy(instance.joints, pose.posed_from_rest.begin());
        std::ranges::copy(instance.weights, pose.weights.begin());
    });
}

void World::move_all() {
    std::vector<render::InstanceHandle> handles;
    const glm::dvec3 step = arena_.unit * glm::round(2.0 * random_point(random_));
    for (Instance& instance : instances_) {
        instance.world_from_mesh[3] += instance.handle.index % 2 == 0 ? step : -step;
        handles.push_back(instance.handle);
    }
    gpu_scene_.move_instances(handles, [&](size_t i) { return instances_[i].world_from_mesh; });
}

render::LightHandle World::add_light() {
    const scene::Light light = random_light(random_, arena_);
    return gpu_scene_.add_light(light, random_light_transform(random_, arena_));
}

}  // namespace cullis::testing
