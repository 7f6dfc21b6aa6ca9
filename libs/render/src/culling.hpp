#pragma once

#include <memory>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"
#include "cullis/render/renderer.hpp"
#include "layout.h"
#include "scene_data.hpp"

namespace cullis::render {

/// Throws the culler's error, if there is one.
void check(cull::Error error);

template <typename Value>
Value checked(cull::Result<Value> result) {
    check(result.error());
    return std::move(*result);
}

/// The renderer as a host of `cull`: it owns the culler, one view and the view's memory.
class Culling {
public:
    /// `info` needs no handles or features.
    Culling(gpu::Device& device, const cull::CullerInfo& info);

    /// Makes a new view unless the last one has this size and room for the whole scene, so no record can overflow.
    void prepare(const SceneData& scene, Size size);

    void forget_history() {
        if (view_) view().reset();
    }

    const cull::Culler& culler() const { return culler_; }
    // These come after `prepare`.
    cull::View& view() const { return *view_; }
    void describe(Frame& frame) const;

private:
    gpu::Device& device_;
    cull::Culler culler_;
    gpu::Buffer memory_;
    std::unique_ptr<cull::View> view_;
};

}  // namespace cullis::render
