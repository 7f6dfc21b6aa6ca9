#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cullis/scene/scene.hpp"
#include "pose/node_transforms.hpp"

namespace cullis::scene {

/// Whether a skinned instance is a copy that its node sets apart from the joints, and so follows that node too.
inline bool is_offset(const Instance& instance) {
    return instance.node_from_mesh != glm::mat4x3(1);
}

/// Where the joints of one skinned instance take its mesh, until the nodes next move.
class Skinning {
public:
    Skinning(const Scene& scene, const Instance& instance, const NodeTransforms& nodes);

    Affine world_from_rest(uint32_t joint) const;

    /// A frame at the place where `joint` takes the centre of the mesh, mirrored in x if that joint mirrors.
    Affine world_from_posed(uint32_t joint) const;

    /// Each joint's transform into such a frame.
    void fill(const Affine& world_from_posed, std::span<glm::mat4x3> posed_from_rest) const;

private:
    const Mesh* mesh_;
    const Skin* skin_;
    const NodeTransforms* nodes_;
    std::optional<Affine> copy_from_original_;  ///< In world space.
};

}  // namespace cullis::scene
