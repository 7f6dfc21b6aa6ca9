#pragma once

#include "cullis/cull/anchor.hpp"
#include "cullis/cull/culler.hpp"
#include "pipelines.hpp"
#include "sizes.hpp"

namespace cullis::cull {

/// Records one view's passes, whose arguments the culler has checked.
class Recorder {
public:
    Recorder(const Pipelines& pipelines, VkCommandBuffer commands, const View& view)
        : pipelines_(pipelines), commands_(commands), view_(view), scans_(view.limits_, view.parts_.bin_count) {}

    /// The barriers after the host's work, and before it.
    void begin() const;
    void end() const;

    /// Each of these three ends with the barrier that the next pass needs.
    void set_up_frame(const Scene& scene, const Anchored& camera, const mat4& clip_from_relative,
                      uint32_t sub_pixel_bits) const;
    void number_meshlets(uint32_t slot_count) const;
    void build_pyramid(const DepthBuffer& depth) const;

    void cull(uint32_t phase, uint32_t slot_count) const;
    void write_timestamp(const Timestamp& timestamp) const;

private:
    VkDeviceAddress address(const View::Part& part) const { return view_.part(part).address; }
    void barrier_between_dispatches() const;
    void dispatch(VkPipeline pipeline, uint32_t items, uint32_t first_group = 0) const;
    void scan(const ScanPipelines& scan, uint32_t items, uint32_t first_group) const;

    const Pipelines& pipelines_;
    VkCommandBuffer commands_;
    const View& view_;
    ScanSizes scans_;
};

}  // namespace cullis::cull
