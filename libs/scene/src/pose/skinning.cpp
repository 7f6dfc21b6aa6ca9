#include "pose/skinning.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "transform.hpp"

namespace cullis::scene {
namespace {

/// EXT_mesh_gpu_instancing puts a copy's transform between the mesh and its node, so the posed mesh is taken into the
/// node's space, moved there, and taken back. A flattened node has no such space, and the world's serves.
Affine offset_in_world(const Affine& world_from_node, const Affine& offset) {
    const glm::dmat3 axes(world_from_node);
    if (!std::isnormal(glm::determinant(axes))) return offset;
    Affine node_from_world(glm::inverse(axes));
    node_from_world[3] = -(glm::dmat3(node_from_world) * world_from_node[3]);
    return compose(compose(world_from_node, offset), node_from_world);
}

}  // namespace

Skinning::Skinning(const Scene& scene, const Instance& instance, const NodeTransforms& nodes)
    : mesh_(&scene.meshes[instance.mesh]), skin_(&scene.skins[instance.skin]), nodes_(&nodes) {
    if (is_offset(instance))
        copy_from_original_ = offset_in_world(nodes.world_from(instance.node), Affine(instance.node_from_mesh));
}

Affine Skinning::world_from_rest(uint32_t joint) const {
    const auto& [node, node_from_mesh] = skin_->joints[mesh_->skin_joint(joint)];
    const auto original = [&] { return compose(nodes_->world_from(node), node_from_mesh); };
    return copy_from_original_ ? compose(*copy_from_original_, original()) : original();
}

Affine Skinning::world_from_posed(uint32_t joint) const {
    const Affine carrier = world_from_rest(joint);
    Affine frame(1);
    if (glm::determinant(glm::dmat3(carrier)) < 0) frame[0].x = -1;
    frame[3] = carrier * glm::dvec4(mesh_->bounds.centre(), 1);
    return frame;
}

void Skinning::fill(const Affine& world_from_posed, std::span<glm::mat4x3> posed_from_rest) const {
    const glm::dvec3 mirror(world_from_posed[0].x, 1, 1);
    for (uint32_t joint = 0; joint < posed_from_rest.size(); ++joint) {
        const Affine world = world_from_rest(joint);
        posed_from_rest[joint] = {mirror * world[0], mirror * world[1], mirror * world[2],
                                  mirror * (world[3] - world_from_posed[3])};
    }
}

}  // namespace cullis::scene
