#pragma once

#include <vector>

#include "cullis/render/gpu_scene.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::render {

/// A scene's images, materials, meshes, instances and lights, added to a GpuScene. Both scenes must outlive it, and
/// what it added stays when it goes.
class PlacedScene {
public:
    /// In an empty GpuScene, each instance's slot is its index in the scene.
    PlacedScene(GpuScene& target, const scene::Scene& scene, const scene::Pose& pose);

    InstanceHandle instance(uint32_t index) const { return instances_[checked(index)]; }
    /// What replaces the materials of an instance's mesh in the scene, if anything does.
    std::optional<MaterialHandle> material_of(uint32_t index) const;

    /// Moves and deforms some instances, such as those that `Pose::seek` returned, to be as `pose` has them, and moves
    /// the lights.
    void follow(const scene::Pose& pose, std::span<const uint32_t> indices);

private:
    /// Throws a contract error unless the scene has such an instance.
    uint32_t checked(uint32_t index) const;
    void deform(const scene::Pose& pose, std::span<const uint32_t> indices);
    std::span<const InstanceHandle> handles_of(std::span<const uint32_t> indices);

    GpuScene* target_;
    const scene::Scene* scene_;
    std::vector<MaterialHandle> materials_;
    std::vector<InstanceHandle> instances_;
    std::vector<LightHandle> lights_;
    // Kept from frame to frame for their memory.
    std::vector<uint32_t> deforming_;
    std::vector<InstanceHandle> handles_;
};

}  // namespace cullis::render
