#pragma once

#include <functional>
#include <list>
#include <optional>

#include "capture_pipeline.hpp"
#include "playback.hpp"

namespace cullis::app {

/// One frame to capture.
struct Take {
    /// For the names of its files.
    size_t number = 0;
    std::string_view name;

    uint32_t frame = 0;
    render::Size size;
    /// Without one, the shot's.
    std::optional<scene::Camera> camera;
};

/// A run's takes, made on demand since there may be millions.
struct Takes {
    size_t count = 0;
    size_t most_pixels = 0;
    std::function<Take(size_t index)> at;
};

/// Draws takes in order, with as few Renderers as the outputs need, and keeps the GPU one take ahead.
class Capturer {
public:
    Capturer(const CaptureOptions& options, Playback& playback, const Takes& takes);

    void capture_next(CapturedFrame& frame);

private:
    struct Images {
        std::span<const render::Pixel> colour;
        std::span<const float> depth;
        std::span<const uint32_t> ids;
    };

    render::Images wanted_of(const render::Renderer& renderer) const;
    Outputs outputs_of(const render::Renderer& renderer) const;
    void start(const Take& take);
    void submit(render::Renderer& renderer);
    /// Waits until the renderer has the whole frame, and returns the GPU's time for it.
    double finish(render::Renderer& renderer);
    Images read_images();

    const CaptureOptions& options_;
    Playback& playback_;
    const Takes& takes_;
    std::list<render::Renderer> renderers_;
    render::Renderer* for_colour_ = nullptr;
    render::Renderer* for_samples_ = nullptr;
    size_t next_ = 0;
    bool is_next_started_ = false;
};

}  // namespace cullis::app
