#pragma once

#include "passes.hpp"
#include "scene_data.hpp"

namespace cullis::render {

/// Places a scene's lights relative to the camera, and finds those that reach each froxel.
class Froxels {
public:
    /// Unless it `culls`, there are no froxels.
    Froxels(const SceneData& scene, bool culls) : scene_(scene), culls_(culls) {}

    /// Allocates what the next frame needs, and describes it.
    void prepare(Size size, Lighting& lighting);
    void record(VkCommandBuffer commands, Passes& passes, const Lighting& lighting) const;

private:
    const SceneData& scene_;
    bool culls_;
    gpu::Buffer lights_;
    gpu::Buffer strips_;
    gpu::Buffer lists_;
};

}  // namespace cullis::render
