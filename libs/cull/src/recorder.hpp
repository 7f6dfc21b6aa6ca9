#pragma once

#include "depth_image.hpp"
#include "pipelines.hpp"
#include "view_state.hpp"

namespace cullis::cull {

/// One side of a barrier.
struct Scope {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 accesses;
};

/// Records one view's passes, whose arguments the culler has checked.
class Recorder {
public:
    Recorder(VkCommandBuffer commands, View::State& view)
        : pipelines_(*view.culler), commands_(commands), view_(view), layout_(view.layout) {}

    void phase_one(const Scene& scene, const Camera& camera);
    /// The depth is `image` if there is one, and otherwise `buffer`.
    void phase_two(const DepthImage::State* image, const DepthBuffer& buffer, const Timestamp& after_pyramid);

private:
    /// Brings the view's memory up to date, if a frame needs any transfer.
    void transfer(const Setup& setup, bool renumbers);
    void zero(const ViewLayout::Part& first, const ViewLayout::Part& last) const;
    void number_meshlets() const;
    void build_pyramid(const DepthImage::State* image, const DepthBuffer& buffer) const;
    void cull(Phase phase);
    void pack_indices(const PhasePipelines& pipelines, const ViewLayout::Part& group_sums) const;

    void barrier(const Scope& before, const Scope& after) const;
    void barrier_between_dispatches() const;
    void dispatch(VkPipeline pipeline, uint32_t items, const ViewLayout::Part& group_sums = {}) const;
    void scan(const ScanPipelines& scan, uint32_t items, const ViewLayout::Part& group_sums) const;

    const Pipelines& pipelines_;
    VkCommandBuffer commands_;
    View::State& view_;
    const ViewLayout& layout_;
};

}  // namespace cullis::cull
