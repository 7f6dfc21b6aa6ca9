#include "cullis/render/gpu_scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "cullis/cull/anchor.hpp"
#include "cullis/error.hpp"
#include "scene_data.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

void set_transform(cull::Instance& instance, const scene::Affine& world_from_mesh) {
    const glm::dvec3& position = world_from_mesh[3];
    const std::optional<cull::Anchored> anchored = cull::anchored({position.x, position.y, position.z});
    if (!anchored) {
        throw Error(Error::Kind::input, std::format("an instance at ({:g}, {:g}, {:g}) is past the limit of {:g} units",
                                                    position.x, position.y, position.z, cull::max_coordinate));
    }
    instance.anchor = anchored->anchor;
    for (int row = 0; row < 3; ++row) {
        const vec4 values = to_gpu(glm::dvec4(world_from_mesh[0][row], world_from_mesh[1][row], world_from_mesh[2][row],
                                              anchored->offset[row]));
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            throw Error(Error::Kind::input, "an instance's scale is not a number, or too large for a float");
        }
        instance.world_from_mesh[row] = values;
    }
}

uint32_t material_index(const SceneData& data, std::optional<MaterialHandle> material) {
    return material ? data.materials.handles().index(*material) : cull::none;
}

}  // namespace

GpuScene::GpuScene(gpu::Device& device) : data_(std::make_unique<SceneData>(device)) {}

GpuScene::~GpuScene() = default;

ImageHandle GpuScene::add_image(const scene::Image& image) {
    return data_->materials.add_image(image);
}

MaterialHandle GpuScene::add_material(const scene::Material& material, std::span<const ImageHandle> images) {
    return data_->materials.add(material, images);
}

MeshHandle GpuScene::add_mesh(const scene::Mesh& mesh, std::span<const MaterialHandle> materials) {
    return data_->meshes.add(mesh, materials, data_->materials.handles());
}

void GpuScene::free_mesh(MeshHandle mesh) {
    data_->meshes.free(mesh);
}

InstanceHandle GpuScene::add_instance(MeshHandle mesh, const scene::Affine& world_from_mesh,
                                      std::optional<MaterialHandle> material) {
    cull::Instance instance{.mesh = data_->meshes.index(mesh), .material = material_index(*data_, material)};
    set_transform(instance, world_from_mesh);
    const uint32_t meshlets = data_->meshes.meshlet_count(instance.mesh);
    if (meshlets > cull::max_placed_meshlets - data_->placed_meshlets) {
        throw Error(Error::Kind::input,
                    std::format("the scene is past the limit of {} placed meshlets, counted over all its instances",
                                cull::max_placed_meshlets));
    }

    const InstanceHandle handle = data_->slots.take<InstanceKind>();
    data_->instances.edit(handle.index) = instance;
    data_->meshes.add_user(instance.mesh);
    data_->placed_meshlets += meshlets;
    ++data_->revision;
    return handle;
}

void GpuScene::move_instance(InstanceHandle instance, const scene::Affine& world_from_mesh) {
    const uint32_t slot = data_->slots.index(instance);
    cull::Instance moved = data_->instances[slot];
    set_transform(moved, world_from_mesh);
    data_->instances.edit(slot) = moved;
}

void GpuScene::set_material(InstanceHandle instance, std::optional<MaterialHandle> material) {
    const uint32_t index = material_index(*data_, material);
    data_->instances.edit(data_->slots.index(instance)).material = index;
}

void GpuScene::free_instance(InstanceHandle instance) {
    const uint32_t slot = data_->slots.index(instance);
    const uint32_t mesh = std::exchange(data_->instances.edit(slot).mesh, cull::none);
    data_->slots.free(slot);
    data_->meshes.remove_user(mesh);
    data_->placed_meshlets -= data_->meshes.meshlet_count(mesh);
    ++data_->revision;
}

void GpuScene::reserve_instances(size_t count) {
    data_->instances.reserve(std::min<size_t>(count, cull::max_slots));
}

void GpuScene::upload() {
    data_->upload_and_wait();
}

}  // namespace cullis::render
