#pragma once

#include "rasteriser.hpp"

namespace cullis::render {

/// Whether a way of showing the frame reads each sample's surface.
inline bool needs_surfaces(Show show) {
    return show >= Show::phase && show <= Show::triangle;
}

/// Draws over a finished frame's colour: the tints of Show, culled boxes, a frozen frustum and a section's outline.
class Inspector {
public:
    explicit Inspector(const SceneData& scene) : scene_(scene) {}

    /// Allocates what the next frame needs, and describes all of it but the pyramid and what the viewpoint does.
    void prepare(const FrameOptions& options, Size size, uint32_t samples, Frame& frame);
    /// False if there was nothing to draw.
    bool record(VkCommandBuffer commands, Rasteriser& rasteriser) const;

private:
    const SceneData& scene_;
    Size size_;
    bool tints_ = false;
    bool exports_depths_ = false;
    bool marks_drawn_ = false;
    bool draws_boxes_ = false;
    bool draws_section_ = false;
    bool draws_frustum_ = false;
    gpu::Buffer depths_;
    gpu::Buffer drawn_;
};

}  // namespace cullis::render
