#pragma once

#include <memory>

#include "culling.hpp"
#include "passes.hpp"

namespace cullis::render {

/// What a frame's shading has to read.
struct Shading {
    Constant textured;
    Constant veiled;
    Constant has_lights;
    Constant shadowed;
};

/// The steps of a frame that differ between the two rasterisers. Each has its own culler, since they take different
/// forms of its output. A step that follows one of the culler's needs no barrier of its own before it.
class Rasteriser {
public:
    /// `info` needs no level or bins. A scene with no alpha needs only `opaque_bins`.
    Rasteriser(const SceneData& scene, Passes own_passes, const Switches& switches, const cull::CullerInfo& info,
               uint32_t opaque_bins)
        : passes(std::move(own_passes)), culling(scene, switches, info, opaque_bins), scene_(scene) {}
    Rasteriser(const Rasteriser&) = delete;
    Rasteriser& operator=(const Rasteriser&) = delete;
    virtual ~Rasteriser() = default;

    /// No frame is unfinished.
    virtual void resize(Size size) = 0;
    /// Allocates what the next frame needs, after `culling` is prepared, and describes it.
    virtual void prepare(Frame& frame) = 0;

    virtual void record_clear(VkCommandBuffer commands) = 0;
    virtual void record_raster(VkCommandBuffer commands, cull::Phase phase) = 0;
    /// Hands phase one's depth to the culler's phase two.
    virtual void record_cull_phase_two(VkCommandBuffer commands, const cull::Timestamp& after_pyramid) = 0;
    /// The form of the pass that composites blended layers which reads this rasteriser's depth.
    virtual Passes::Code composite_spirv() const = 0;
    /// If not, a pass that needs each sample's surface reads an export.
    virtual bool has_visibility_buffer() const = 0;
    /// Comes after depth is complete, whether or not ids are wanted.
    virtual void record_ids(VkCommandBuffer /*commands*/, bool /*are_wanted*/) {}
    /// Leaves colour in the frame's colour buffer, if it is wanted.
    virtual void record_shade(VkCommandBuffer commands, bool is_wanted, const Shading& shading) = 0;
    /// Comes after `record_ids` and a barrier.
    virtual void record_export(VkCommandBuffer commands, const ExportPass& pass) = 0;

    /// Of the last frame.
    virtual uint32_t draw_calls() const { return 0; }
    /// Learns how many packed triangles a frame needed. True if the next will have more room than the last had.
    virtual bool make_room(uint32_t /*packed_triangles*/) { return false; }

    Constant sectioned() const { return {sectioned_id, is_sectioned}; }

    Passes passes;
    Culling culling;
    /// Of the frame being recorded.
    bool is_sectioned = false;

protected:
    const SceneData& scene_;
};

std::unique_ptr<Rasteriser> make_compute_rasteriser(const SceneData& scene, Passes passes,
                                                    const RendererOptions& options);
std::unique_ptr<Rasteriser> make_hardware_rasteriser(const SceneData& scene, Passes passes,
                                                     const RendererOptions& options);

}  // namespace cullis::render
