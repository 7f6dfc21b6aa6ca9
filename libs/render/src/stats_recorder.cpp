#include "stats_recorder.hpp"

#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

namespace cullis::render {

StatsRecorder::StatsRecorder(gpu::Device& device)
    : timer_(device, kept_frames, pass_names.size() + 1),
      ring_(device, kept_frames, sizeof(cull::FrameResult), "frame stats") {}

void StatsRecorder::begin_frame(VkCommandBuffer commands) {
    timer_.start(commands, ring_.next_index());
    timed_[ring_.next_index()].count = 0;
}

uint32_t StatsRecorder::take_mark(Pass pass) {
    Timed& timed = timed_[ring_.next_index()];
    timed.passes[timed.count] = pass;
    return ++timed.count;
}

void StatsRecorder::end_pass(VkCommandBuffer commands, Pass pass) {
    timer_.mark(commands, ring_.next_index(), take_mark(pass));
}

cull::Timestamp StatsRecorder::end_of(Pass pass) {
    return {timer_.pool(), timer_.query(ring_.next_index(), take_mark(pass))};
}

FrameStats& StatsRecorder::end_frame(VkCommandBuffer commands, const cull::Memory& culled) {
    FrameStats& stats = stats_[ring_.next_index()];
    stats = {.frame = frames_++};
    ring_.push(commands, culled.buffer, culled.offset);
    return stats;
}

const FrameStats* StatsRecorder::poll() {
    const std::optional<gpu::ReadbackRing::Entry> entry = ring_.pop();
    if (!entry) return nullptr;
    cull::FrameResult result{};
    std::memcpy(&result, entry->bytes.data(), sizeof(result));

    FrameStats& stats = stats_[entry->index];
    polled_ = stats.frame + 1;
    const Timed& timed = timed_[entry->index];
    std::array<double, pass_names.size()> intervals_ms{};
    timer_.read(entry->index, std::span(intervals_ms).first(timed.count));
    for (uint32_t i = 0; i < timed.count; ++i) stats.pass_ms[std::to_underlying(timed.passes[i])] = intervals_ms[i];
    stats.gpu_ms = std::accumulate(stats.pass_ms.begin(), stats.pass_ms.end(), 0.0);
    stats.instances_overflowed = result.instances_overflowed;
    for (size_t phase = 0; phase < stats.phases.size(); ++phase) {
        const cull::PhaseResult& culled = result.phases[phase];
        stats.phases[phase] = {
            .instances_drawn = culled.instances_drawn,
            .meshlets_drawn = std::transform_reduce(std::begin(culled.bins), std::end(culled.bins), 0U, std::plus{},
                                                    std::mem_fn(&cull::Range::count)),
            .triangles_drawn = culled.triangles_drawn,
        };
        stats.packed_triangles_wanted += culled.triangles_wanted;
    }
    return &stats;
}

std::optional<FrameStats> StatsRecorder::take() {
    if (frames_ - taken_ > kept_frames) taken_ = frames_ - kept_frames;
    if (taken_ >= polled_) return std::nullopt;
    return stats_[taken_++ % kept_frames];
}

}  // namespace cullis::render
