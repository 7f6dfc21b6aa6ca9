#pragma once

#include "rasteriser.hpp"

namespace cullis::render {

/// Finds which samples the sun reaches, with rays through `ShadowStructures`.
class ShadowMask {
public:
    ShadowMask(const SceneData& scene, bool has_ceilings) : scene_(scene), has_ceilings_(has_ceilings) {}

    /// Allocates what a frame needs, and describes it.
    void prepare(Size size, uint32_t samples, Shadowing& shadowing);
    /// Comes once depth is complete.
    void record(VkCommandBuffer commands, Rasteriser& rasteriser) const;

private:
    const SceneData& scene_;
    bool has_ceilings_;
    Size size_;
    /// Of a band of the image, whose rays are queued and traced together.
    uint32_t band_rows_ = 0;
    gpu::Buffer sunlit_;
    gpu::Buffer rays_;
    gpu::Buffer launch_;
};

}  // namespace cullis::render
