#include "boxes.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "cullis/cull/anchor.hpp"

namespace cullis::cull {
namespace {

/// A corner's bits say on which side of x, y and z it lies.
std::vector<uint32_t> cube_indices() {
    return {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
}

std::vector<vec3> cube_positions() {
    std::vector<vec3> positions(8);
    for (size_t i = 0; i < 8; ++i) positions[i] = {i & 1 ? 1.0F : -1.0F, i & 2 ? 1.0F : -1.0F, i & 4 ? 1.0F : -1.0F};
    return positions;
}

std::vector<uint32_t> cube_triangles() {
    const std::vector<uint32_t> indices = cube_indices();
    std::vector<uint32_t> triangles(triangles_per_box);
    for (size_t i = 0; i < indices.size(); ++i) triangles[i / 3] |= indices[i] << i % 3 * corner_bits;
    return triangles;
}

}  // namespace

uint32_t Boxes::add_mesh(const std::vector<uint32_t>& materials) {
    meshes.push_back({
        .bounds_min = {-1, -1, -1},
        .first_meshlet = static_cast<uint32_t>(meshlets.size()),
        .bounds_max = {1, 1, 1},
        .meshlet_count = static_cast<uint32_t>(materials.size()),
    });
    for (const uint32_t material : materials) {
        meshlets.push_back({
            .counts = triangles_per_box << meshlet_count_bits | 8,
            .material = material,
            .bounds_min = {-1, -1, -1},
            .bounds_max = {1, 1, 1},
        });
    }
    return static_cast<uint32_t>(meshes.size() - 1);
}

uint32_t Boxes::add(uint32_t mesh, const glm::dmat4& world_from_mesh, uint32_t material) {
    const auto slot = static_cast<uint32_t>(instances.size());
    instances.push_back({.mesh = mesh, .material = material});
    move(slot, world_from_mesh);
    ++revision;
    return slot;
}

void Boxes::move(uint32_t slot, const glm::dmat4& world_from_mesh) {
    const glm::dvec4& position = world_from_mesh[3];
    const Anchored at = anchored({position.x, position.y, position.z}).value_or(Anchored{});
    glm::mat4 from_anchor(world_from_mesh);
    from_anchor[3] = {at.offset[0], at.offset[1], at.offset[2], 1};
    instances[slot].world_from_mesh = rows_of(glm::value_ptr(from_anchor));
    instances[slot].anchor = at.anchor;
}

ViewLimits Boxes::limits(VkExtent2D extent) const {
    ViewLimits limits{extent, static_cast<uint32_t>(instances.size())};
    for (const Instance& slot : instances)
        limits.placed_meshlets += slot.mesh == none ? 0 : meshes[slot.mesh].meshlet_count;
    return limits;
}

std::vector<Object> Boxes::objects() const {
    std::vector<Object> objects;
    for (const Instance& instance : instances) {
        Object& object = objects.emplace_back();
        if (instance.mesh == none) continue;
        object = {
            .world_from_mesh = instance.world_from_mesh,
            .bounds_min = {-1, -1, -1},
            .bin = material_bins[meshlets[meshes[instance.mesh].first_meshlet].material],
            .bounds_max = {1, 1, 1},
            .view_mask = instance.view_mask,
            .index_count = 3 * triangles_per_box,
            .first_instance = static_cast<uint32_t>(objects.size()) + 999,
            .anchor = instance.anchor,
        };
    }
    return objects;
}

UploadedBoxes::UploadedBoxes(gpu::Device& device, const Boxes& boxes, Output output)
    : slots(output == Output::draws ? upload(device, boxes.objects()) : upload(device, boxes.instances)),
      meshes(upload(device, boxes.meshes)),
      meshlets(upload(device, boxes.meshlets)),
      material_bins(upload(device, boxes.material_bins)),
      triangles(upload(device, cube_triangles())),
      positions(upload(device, cube_positions())),
      block_revisions(upload(device, boxes.block_revisions)),
      indices(upload(device, cube_indices())),
      scene{.slots = slots.address(), .slot_count = static_cast<uint32_t>(boxes.instances.size())} {
    if (!boxes.block_revisions.empty()) scene.block_revisions = block_revisions.address();
    if (output == Output::draws) return;
    scene.meshes = meshes.address();
    scene.meshlets = meshlets.address();
    scene.material_bins = material_bins.address();
    scene.revision = boxes.revision;
    scene.triangles = triangles.address();
    scene.positions = positions.address();
}

glm::dmat4 box_between(const glm::dvec3& low, const glm::dvec3& high) {
    return glm::scale(glm::translate(glm::dmat4(1), (low + high) / 2.0), (high - low) / 2.0);
}

glm::dmat4 perspective(double vertical_fov_deg, double aspect, double near) {
    const double focal = 1 / std::tan(glm::radians(vertical_fov_deg) / 2);
    return {{focal / aspect, 0, 0, 0}, {0, -focal, 0, 0}, {0, 0, 0, -1}, {0, 0, near, 0}};
}

Camera camera_at(const glm::dvec3& origin, const glm::dmat4& clip_from_world, VkExtent2D extent) {
    const glm::mat4 floats(clip_from_world);
    return {
        .clip_from_world = columns_of(glm::value_ptr(floats)),
        .viewport = {0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height), 0, 1},
        .depth_compare = VK_COMPARE_OP_GREATER,
        .origin = {origin.x, origin.y, origin.z},
    };
}

Camera pixel_camera(VkExtent2D extent) {
    const glm::dmat4 centred = glm::translate(glm::dmat4(1), {-1, -1, 0});
    return camera_at({0, 0, 0}, glm::scale(centred, {2.0 / extent.width, 2.0 / extent.height, 1}), extent);
}

}  // namespace cullis::cull
