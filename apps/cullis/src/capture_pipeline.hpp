#pragma once

#include <functional>
#include <string>
#include <vector>

#include "options.hpp"

namespace cullis::app {

/// Milliseconds that frames spent in each stage, on whatever thread.
struct StageTimes {
    /// By the GPU's own clock. `draw_ms` has the part of it that was waited for.
    double gpu_ms = 0;
    double draw_ms = 0;
    double read_back_ms = 0;
    double encode_ms = 0;
    double write_ms = 0;
    double rename_ms = 0;

    StageTimes& operator+=(const StageTimes& other);
};

/// One frame's images as they come from the GPU. Those that are not wanted stay empty.
struct CapturedFrame {
    /// For the names of its files.
    size_t number = 0;
    std::string name;

    render::Size size;
    scene::Camera camera;
    std::vector<render::Pixel> colour;
    /// Reversed, as `Renderer::read_depth` has it.
    std::vector<float> depth;
    std::vector<uint32_t> ids;
    StageTimes times;
};

/// Has `draw` fill in `count` frames, one at a time but on any thread, while all other cores encode and write
/// earlier ones. Frames' files appear in order. No frame has more than `most_pixels`. The first error stops it all.
StageTimes capture_frames(const CaptureOptions& options, size_t count, size_t most_pixels,
                          const std::function<void(CapturedFrame&)>& draw);

}  // namespace cullis::app
