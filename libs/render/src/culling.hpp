#pragma once

#include <memory>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"
#include "cullis/render/renderer.hpp"
#include "layout/frame.h"
#include "scene_data.hpp"

namespace cullis::render {

/// Throws the culler's error, if there is one.
void check(cull::Error error);

template <typename Value>
Value checked(cull::Result<Value> result) {
    check(result.error());
    return std::move(*result);
}

/// The renderer as a host of `cull`: it owns one view and the view's memory. The device keeps the culler, for all its
/// Renderers that need the same.
class Culling {
public:
    /// `info` needs no handles, features, level or bins. A scene with no alpha gets only `opaque_bins`: 1 or 2.
    Culling(const SceneData& scene, const Switches& switches, const cull::CullerInfo& info, uint32_t opaque_bins);

    /// False once a scene that had no alpha has some.
    bool suits_scene() const { return has_alpha() == scene_.materials.has_alpha(); }
    /// Makes a new view unless the last one has this size and room for the whole scene, so no record can overflow.
    void prepare(Size size);

    /// Whether the scene has anything in a bin, and it goes into depth.
    bool is_drawn(uint32_t bin) const { return bin < bin_count_ && bins_[bin].occludes && placed_in(bin) > 0; }
    /// The most records that a bin can have.
    uint32_t placed_in(uint32_t bin) const;

    void forget_history() {
        if (view_) view().reset();
    }

    const cull::Culler& culler() const { return culler_; }
    // These come after `prepare`.
    cull::View& view() const { return *view_; }
    void describe(Frame& frame) const;

private:
    bool has_alpha() const { return bin_count_ == bin_count; }

    const SceneData& scene_;
    std::array<cull::Bin, bin_count> bins_{};
    uint32_t bin_count_;
    const cull::Culler& culler_;
    gpu::Buffer memory_;
    std::unique_ptr<cull::View> view_;
};

}  // namespace cullis::render
