#pragma once

#include <memory>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"
#include "cullis/render/renderer.hpp"
#include "layout.h"
#include "scene_data.hpp"

namespace cullis::render {

/// The renderer as a host of `cull`: it owns the culler, one view and the view's memory, and throws their errors.
class Culling {
public:
    Culling(gpu::Device& device, cull::Level level);

    /// Makes a new view unless the last one has this size and room for the whole scene, so nothing can overflow.
    void prepare(const SceneData& scene, Size size);

    // These come after `prepare`.

    void describe(Frame& frame) const;
    cull::Memory result() const { return view_->result(); }
    void record_phase_one(VkCommandBuffer commands, const SceneData& scene, const cull::Camera& camera);
    void record_phase_two(VkCommandBuffer commands, const cull::DepthBuffer& depth,
                          const cull::Timestamp& after_pyramid);

private:
    gpu::Device& device_;
    cull::Culler culler_;
    gpu::Buffer memory_;
    std::unique_ptr<cull::View> view_;
};

}  // namespace cullis::render
