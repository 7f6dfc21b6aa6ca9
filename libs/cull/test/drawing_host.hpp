#pragma once

#include "cullis/gpu/image.hpp"
#include "cullis/gpu/pipeline.hpp"
#include "host.hpp"

namespace cullis::cull {

/// What stays the same over a DrawingHost's frames.
struct DrawingState {
    Output output;
    VkFormat format;
    uint32_t samples;
    VkExtent2D extent;
    VkCompareOp depth_compare;
    bool depth_clamp;
};

/// What a frame of a view left, once its submission has finished.
struct Drawn {
    FrameResult counts() const;

    /// Every sample of the image.
    gpu::Buffer depth;
    /// A word a slot: 1 if it has a sample at the depth that won.
    gpu::Buffer seen;
    /// A FrameResult.
    gpu::Buffer result;
};

/// A host that draws boxes into a depth image with the device's rasteriser, as an engine's depth pre-pass would.
/// Packed indices are drawn without their back faces.
class DrawingHost {
public:
    DrawingHost(gpu::Device& device, const DrawingState& state);

    Drawn record(VkCommandBuffer commands, const Culler& culler, const DepthImage& depth, View& view,
                 const UploadedBoxes& boxes, const Camera& camera) const;

    DepthImageInfo depth_info() const;

private:
    gpu::Device& device_;
    DrawingState state_;
    gpu::Image depth_;
    gpu::DescriptorSet depth_set_;
    gpu::Pipeline draw_depth_;
    gpu::Pipeline mark_seen_;
    gpu::Pipeline copy_depth_;
};

}  // namespace cullis::cull
