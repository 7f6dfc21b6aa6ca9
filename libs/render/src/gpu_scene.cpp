#include "cullis/render/gpu_scene.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <glm/geometric.hpp>
#include <utility>

#include "cullis/cull/anchor.hpp"
#include "cullis/error.hpp"
#include "scene_data.hpp"

namespace cullis::render {
namespace {

[[noreturn]] void refuse_place(const glm::dvec3& position) {
    throw Error(Error::Kind::input,
                std::format("an instance at ({:g}, {:g}, {:g}) is past the limit of {:g} units, or its scale is "
                            "not a finite float",
                            position.x, position.y, position.z, cull::max_coordinate));
}

/// If it throws, it has changed nothing.
void place(cull::Instance& instance, const scene::Affine& world_from_mesh) {
    const glm::dvec3& position = world_from_mesh[3];
    const std::optional<cull::Anchored> anchored = cull::anchored({position.x, position.y, position.z});
    const auto axes = [&](int column, int row) { return static_cast<float>(world_from_mesh[column][row]); };
    bool is_finite = true;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) is_finite &= std::isfinite(axes(column, row));
    }
    if (!anchored || !is_finite) refuse_place(position);

    for (int row = 0; row < 3; ++row) {
        instance.world_from_mesh[row] = {axes(0, row), axes(1, row), axes(2, row), anchored->offset[row]};
        instance.anchor[row] = anchored->anchor[row];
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
    return data_->meshes.add(mesh, materials, data_->materials);
}

void GpuScene::free_mesh(MeshHandle mesh) {
    data_->meshes.free(mesh);
}

void GpuScene::set_shadow_proxy(MeshHandle mesh, MeshHandle proxy) {
    data_->meshes.set_proxy(mesh, proxy);
    ++data_->motion.still_edits;
    ++data_->motion.moving_edits;
}

InstanceHandle GpuScene::add_instance(MeshHandle mesh, const scene::Affine& world_from_mesh,
                                      std::optional<MaterialHandle> material) {
    cull::Instance instance{.mesh = data_->meshes.index(mesh), .material = material_index(*data_, material)};
    place(instance, world_from_mesh);
    const uint32_t meshlets = data_->meshes.meshlet_count(instance.mesh);
    if (meshlets > cull::max_placed_meshlets - data_->placed_meshlets()) {
        throw Error(Error::Kind::input,
                    std::format("the scene is past the limit of {} placed meshlets, counted over all its instances",
                                cull::max_placed_meshlets));
    }

    const InstanceHandle handle = data_->slots.take<InstanceKind>();
    data_->edit_instance(handle.index) = instance;
    data_->meshes.add_user(instance.mesh);
    data_->count_placed(instance);
    const glm::dvec3 diagonal = world_from_mesh * glm::dvec4(data_->meshes.diagonal(instance.mesh), 0);
    if (const double squared = glm::dot(diagonal, diagonal); std::isnormal(squared)) {
        data_->summed_octaves += std::ilogb(squared) / 2.0;
        ++data_->sized_instances;
    }
    ++data_->revision;
    return handle;
}

void GpuScene::move_instance(InstanceHandle instance, const scene::Affine& world_from_mesh) {
    const uint32_t slot = data_->slots.index(instance);
    cull::Instance moved = data_->instances[slot];
    place(moved, world_from_mesh);
    data_->edit_instance(slot, true) = moved;
}

void GpuScene::move_instances(std::span<const InstanceHandle> instances,
                              const std::function<scene::Affine(size_t)>& world_from_mesh_of) {
    // Noting the edits is cheap and must be done in turn. Composing and placing the transforms is the work.
    data_->note_moves(instances);
    constexpr size_t instances_per_core = 512;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, instances.size(), instances_per_core), [&](const auto& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            place(data_->instances.edited(instances[i].index), world_from_mesh_of(i));
        }
    });
}

void GpuScene::deform_instances(std::span<const InstanceHandle> instances,
                                const std::function<void(size_t, const MeshPose&)>& write_pose) {
    data_->note_moves(instances);
    for (const InstanceHandle instance : instances) {
        uint32_t& mesh = data_->instances.edited(instance.index).mesh;
        if (!data_->meshes.is_copy(mesh)) {
            mesh = data_->meshes.add_copy(mesh);
            ++data_->revision;
        }
        data_->meshes.note_edit(mesh);
        data_->deformer.add_job(mesh);
    }
    constexpr size_t poses_per_core = 64;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, instances.size(), poses_per_core), [&](const auto& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            write_pose(i, data_->deformer.start_pose(data_->instances[instances[i].index].mesh));
        }
    });
}

void GpuScene::set_material(InstanceHandle instance, std::optional<MaterialHandle> material) {
    const uint32_t index = material_index(*data_, material);
    cull::Instance& edited = data_->edit_instance(data_->slots.index(instance));
    data_->count_removed(edited);
    edited.material = index;
    data_->count_placed(edited);
}

void GpuScene::set_hidden(InstanceHandle instance, bool hidden) {
    const uint32_t slot = data_->slots.index(instance);
    const uint32_t view_mask = hidden ? 0 : cull::all_views;
    if (data_->instances[slot].view_mask != view_mask) data_->edit_instance(slot).view_mask = view_mask;
}

void GpuScene::free_instance(InstanceHandle instance) {
    const uint32_t slot = data_->slots.index(instance);
    data_->count_removed(data_->instances[slot]);
    const uint32_t mesh = std::exchange(data_->edit_instance(slot).mesh, cull::none);
    data_->slots.free(slot);
    data_->deformer.drop_job(mesh);
    data_->meshes.remove_user(mesh);
    ++data_->revision;
}

LightHandle GpuScene::add_light(const scene::Light& light, const scene::Affine& world_from_light) {
    return data_->lights.add(light, world_from_light);
}

void GpuScene::move_light(LightHandle light, const scene::Affine& world_from_light) {
    data_->lights.move(light, world_from_light);
}

void GpuScene::free_light(LightHandle light) {
    data_->lights.free(light);
}

void GpuScene::set_daylight(float daylight) {
    if (!std::isfinite(daylight) || daylight < 0)
        throw Error(Error::Kind::input, "daylight must be finite, and not below 0");
    data_->lights.daylight = daylight;
}

void GpuScene::reserve_instances(size_t count) {
    data_->instances.reserve(std::min<size_t>(count, cull::max_slots));
}

void GpuScene::upload() {
    data_->upload_and_wait();
}

}  // namespace cullis::render
