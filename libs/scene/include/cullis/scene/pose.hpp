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
    const Scene* scene_;
};

}  // namespace cullis::scene
