#pragma once

#include "rasteriser.hpp"

namespace cullis::render {

/// Composites the blended layers in front of either rasteriser's finished depth, for it to shade through.
class Compositor {
public:
    explicit Compositor(const SceneData& scene) : scene_(scene) {}

    /// Allocates what the next frame needs, which follows from the scene and the image alone, and describes it.
    void prepare(Size size, uint32_t samples, Blending& blending);
    void record(VkCommandBuffer commands, Rasteriser& rasteriser, const Shading& shading) const;

private:
    const SceneData& scene_;
    VkExtent2D tiles_{};
    uint32_t words_per_strip_ = 0;
    gpu::Buffer strips_;
    gpu::Buffer triangle_masks_;
    gpu::Buffer ranks_;
    gpu::Buffer veiled_tiles_;
    gpu::Buffer veils_;
};

}  // namespace cullis::render
