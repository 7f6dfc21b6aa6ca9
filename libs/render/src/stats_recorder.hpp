#pragma once

#include <array>
#include <optional>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/readback_ring.hpp"
#include "cullis/gpu/timer.hpp"
#include "cullis/render/frame_stats.hpp"

namespace cullis::render {

/// Times each frame's passes and reads its counts back, without waiting for either.
class StatsRecorder {
public:
    explicit StatsRecorder(gpu::Device& device);

    void begin_frame(VkCommandBuffer commands);
    /// A pass that a frame runs is ended once, by this or by a write to its timestamp. It began where the last ended.
    void end_pass(VkCommandBuffer commands, Pass pass);
    cull::Timestamp end_of(Pass pass);
    /// Comes after a barrier. Gives the frame's stats, for the caller to add what the CPU knows.
    FrameStats& end_frame(VkCommandBuffer commands, const cull::Memory& culled);

    /// Reads back the next frame that has finished, if one has, and keeps its stats to be taken.
    const FrameStats* poll();
    /// The oldest that was polled and not yet taken.
    std::optional<FrameStats> take();

private:
    static constexpr uint32_t kept_frames = 8;

    /// The passes that a frame ran, in order.
    struct Timed {
        std::array<Pass, pass_names.size()> passes{};
        uint32_t count = 0;
    };

    uint32_t take_mark(Pass pass);

    gpu::Timer timer_;
    gpu::ReadbackRing ring_;
    std::array<FrameStats, kept_frames> stats_{};
    std::array<Timed, kept_frames> timed_{};
    uint64_t frames_ = 0;
    uint64_t polled_ = 0;
    uint64_t taken_ = 0;
};

}  // namespace cullis::render
