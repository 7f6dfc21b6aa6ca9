#pragma once

#include <cstdint>
#include <glm/mat4x3.hpp>
#include <memory>
#include <span>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

/// Where a scene's nodes are at one moment, and how its meshes are deformed. The scene and the animation must outlive
/// it. Many threads may call its const functions at once.
///
/// A vertex is at `world_from_mesh * sum(influence * posed_from_rest[joint]) * (rest + sum(weight * displacement))`.
/// The sum over joints is left out for a vertex with no influences.
class Pose {
public:
    /// The pose at time 0 of `animation`, which is one of the scene's; or, with none, the rest pose.
    explicit Pose(const Scene& scene, const Animation* animation = nullptr);
    Pose(Pose&& other) noexcept;
    Pose& operator=(Pose&& other) noexcept;
    ~Pose();

    /// Moves to a time in the animation. Returns the instances that this moved, or whose joints it moved or weights it
    /// changed, in rising order and valid until the next call. The work follows the animated nodes and those below
    /// them, not the scene's size; it uses all cores if there is much of it, and allocates nothing.
    std::span<const uint32_t> seek(double time_s);

    /// For a skinned instance, this is a translation to a point near the posed mesh, so that its joints fit in floats
    /// however far out it is. It also mirrors x if the joint that carries most of the mesh mirrors.
    Affine world_from_mesh(uint32_t instance) const;

    /// Fills in a matrix for each of the mesh's `joint_count` joints: the identity, if the instance has no skin.
    /// A skinned instance's `node_from_mesh` moves the posed mesh, in the space of the instance's node.
    void joints(uint32_t instance, std::span<glm::mat4x3> posed_from_rest) const;

    /// The weight of each of the mesh's `target_count` morph targets. A seek changes them in place.
    std::span<const float> weights(uint32_t instance) const;

    /// The view from one of the scene's cameras. As glTF asks, the scale of its node is ignored.
    Camera camera(uint32_t index) const;

    Affine world_from_light(uint32_t index) const;
    /// The lights that the animation can move.
    std::span<const uint32_t> moving_lights() const;

    /// A box around every instance as it is posed. The work follows instances and their joints, not vertices.
    WorldBox bounds() const;
    WorldBox bounds(uint32_t instance) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace cullis::scene
