#pragma once

#include "view/stage.hpp"

namespace cullis::app {

/// Widgets: the last frames' time on the GPU, stacked by pass, with each pass's median.
void draw_times(const StatsHistory& history);

/// Widgets: what the scene holds, what each phase of the last frame drew, and any overflow.
void draw_counts(const Document& document, const render::FrameStats& stats);

}  // namespace cullis::app
