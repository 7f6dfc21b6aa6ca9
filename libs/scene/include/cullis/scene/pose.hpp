#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

/// Where a scene's nodes are at one moment. The scene and the animation must outlive it.
class Pose {
public:
    /// The pose at time 0 of `animation`, which is one of the scene's; or, with none, the rest pose.
    explicit Pose(const Scene& scene, const Animation* animation = nullptr);

    /// Moves to a time in the animation, and returns the instances that this moved, valid until the next call.
    /// The work follows the animated nodes and those below them, not the scene's size, and allocates nothing.
    std::span<const uint32_t> seek(double time_s);

    Affine world_from_mesh(uint32_t instance) const;

    /// The view from one of the scene's cameras. As glTF asks, the scale of its node is ignored.
    Camera camera(uint32_t index) const;

    /// A box around every instance's bounds.
    WorldBox bounds() const;

private:
    /// A node that the animation drives, or one below such a node.
    struct Mover {
        uint32_t node;
        uint32_t driven;  ///< An index into `driven_`, or `none`.
    };

    void find_movers();
    Affine world_from(const Node& node, const Affine& parent_from_node) const;

    const Scene* scene_;
    std::span<const Channel> channels_;
    std::vector<Affine> world_from_node_;

    std::vector<Trs> driven_;                  ///< The present transform of each node that a channel drives.
    std::vector<uint32_t> driven_by_channel_;  ///< Indices into `driven_`.
    std::vector<Mover> movers_;                ///< Parents first.
    std::vector<uint32_t> mover_instances_;

    std::vector<bool> node_moved_;  ///< By the last seek.
    std::vector<uint32_t> moved_instances_;
};

}  // namespace cullis::scene
