#include "churn.hpp"

#include <array>

namespace cullis::faults {
namespace {

constexpr uint32_t instances_per_mesh = 4;

/// A strip from x = -1 to 1. If it deforms, it follows one joint, and its one target lifts it towards the right.
scene::Mesh strip(uint32_t segments, bool deforms) {
    scene::Primitive primitive;
    scene::Deformation& deformation = primitive.deformation;
    for (uint32_t i = 0; i < 2 * (segments + 1); ++i) {
        const uint32_t step = i / 2;
        const float along = static_cast<float>(step) / static_cast<float>(segments);
        primitive.vertices.push_back({{2 * along - 1, i % 2 == 0 ? 0.5 : -0.5, 0}});
        if (i % 2 == 0 && step < segments) primitive.indices.append_range(std::array{i, i + 1, i + 3, i, i + 3, i + 2});
        if (!deforms) continue;
        primitive.texturing.push_back({.tangent = {1, 0, 0, 1}});
        deformation.starts.push_back({i, i});
        deformation.influences.push_back({0, 1});
        deformation.displacements.push_back({.target = 0, .position = {0, along, 0}});
    }
    if (deforms) deformation.starts.push_back({2 * (segments + 1), 2 * (segments + 1)});
    return scene::cook({&primitive, 1});
}

/// Takes an item out of a list that is full.
template <typename Item>
std::optional<Item> evict(std::vector<Item>& items, uint32_t most, testing::Random& random) {
    if (items.size() < most) return std::nullopt;
    std::swap(items[random.below(most)], items.back());
    const Item item = items.back();
    items.pop_back();
    return item;
}

}  // namespace

Churn::Churn(render::GpuScene& scene, uint32_t most_instances, uint32_t seed)
    : scene_(scene), most_instances_(most_instances), random_(seed) {
    for (const scene::AlphaMode mode : {scene::AlphaMode::opaque, scene::AlphaMode::mask, scene::AlphaMode::blend}) {
        materials_.push_back(scene.add_material({.metallic = 0, .alpha = 0.7F, .alpha_mode = mode}));
    }
    // Sizes that are no multiples of each other leave gaps that do not fit.
    for (const uint32_t segments : {1, 2, 7, 19, 43, 71}) {
        for (const bool deforms : {false, true}) shapes_.push_back(strip(segments, deforms));
    }
    meshes_.reserve(most_instances);
    instances_.reserve(most_instances);
    lights_.reserve(most_instances);
}

void Churn::edit() {
    replace_mesh();
    for (uint32_t i = 0; i < instances_per_mesh; ++i) replace_instance();
    for (uint32_t i = 0; i < instances_per_mesh; ++i) change_instance();
    replace_light();
}

scene::Affine Churn::random_place() {
    return scene::Trs{.translation = {random_.between(-2, 2), random_.between(-2, 2), random_.between(-9, -5)}}
        .matrix();
}

void Churn::replace_mesh() {
    if (const std::optional<Mesh> old = evict(meshes_, most_instances_ / instances_per_mesh, random_)) {
        std::erase_if(instances_, [&](const Instance& instance) {
            if (instance.mesh.handle == old->handle) scene_.free_instance(instance.handle);
            return instance.mesh.handle == old->handle;
        });
        scene_.free_mesh(old->handle);
    }
    const scene::Mesh& shape = shapes_[random_.below(static_cast<uint32_t>(shapes_.size()))];
    meshes_.push_back({scene_.add_mesh(shape, materials_), !shape.deformation.empty()});
}

void Churn::replace_instance() {
    if (const std::optional<Instance> old = evict(instances_, most_instances_, random_))
        scene_.free_instance(old->handle);
    const Mesh mesh = meshes_[random_.below(static_cast<uint32_t>(meshes_.size()))];
    const render::MaterialHandle material = materials_[random_.below(static_cast<uint32_t>(materials_.size()))];
    instances_.push_back({scene_.add_instance(mesh.handle, random_place(), material), mesh});
}

void Churn::replace_light() {
    if (const auto old = evict(lights_, most_instances_ / instances_per_mesh, random_)) scene_.free_light(*old);
    lights_.push_back(scene_.add_light({.range = 4}, random_place()));
}

void Churn::change_instance() {
    const Instance& instance = instances_[random_.below(static_cast<uint32_t>(instances_.size()))];
    if (!instance.mesh.deforms) {
        scene_.move_instance(instance.handle, random_place());
        return;
    }
    const auto lift = static_cast<float>(random_.between(0, 1));
    scene_.deform_instances({&instance.handle, 1},
                            [&](size_t /*i*/, const render::MeshPose& pose) { pose.weights[0] = lift; });
}

}  // namespace cullis::faults
