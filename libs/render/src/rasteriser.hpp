#pragma once

#include <array>
#include <optional>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/pipeline.hpp"
#include "cullis/render/renderer.hpp"
#include "layout.h"

namespace cullis::render {

/// The compute rasteriser: it draws the culler's records into a visibility buffer.
class Rasteriser {
public:
    Rasteriser(gpu::Device& device, const gpu::Uniforms& frame, const RendererOptions& options);

    void resize(Size size);

    void describe(Frame& frame) const;
    /// The high words of the visibility buffer.
    cull::DepthBuffer depth() const;

    // Neither of these ends with a barrier.

    void record_clear(VkCommandBuffer commands) const;
    void record_phase(VkCommandBuffer commands, uint32_t phase, uint32_t max_records) const;

private:
    uint64_t sample_count() const { return size_.pixels() * samples_; }

    gpu::Device& device_;
    uint32_t samples_;
    std::optional<uint32_t> queue_capacity_;
    gpu::Pipeline clear_;
    gpu::Pipeline meshlets_;
    gpu::Pipeline queues_;

    Size size_;
    std::array<uint32_t, queue_count + 1> queue_starts_{};
    gpu::Buffer counts_;
    gpu::Buffer queued_;
    gpu::Buffer visibility_;
};

}  // namespace cullis::render
