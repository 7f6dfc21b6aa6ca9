#pragma once

#include <vector>

#include "cullis/render/gpu_scene.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::render {

/// Adds all of a scene's images, materials, meshes and instances, as `pose` has them, and returns each instance's
/// handle. In an empty GpuScene, each instance's slot is its index in the scene.
std::vector<InstanceHandle> place_scene(GpuScene& target, const scene::Scene& scene, const scene::Pose& pose);

}  // namespace cullis::render
