#pragma once

#include <algorithm>
#include <array>

#include "cullis/render/frame_stats.hpp"

namespace cullis::app {

/// The stats of the last frames.
class StatsHistory {
public:
    static constexpr size_t capacity = 120;

    void add(const render::FrameStats& stats) { frames_[added_++ % capacity] = stats; }
    size_t size() const { return std::min(added_, capacity); }
    /// The newest has age 0.
    const render::FrameStats& at_age(size_t age) const { return frames_[(added_ - 1 - age) % capacity]; }

private:
    std::array<render::FrameStats, capacity> frames_;
    size_t added_ = 0;
};

}  // namespace cullis::app
