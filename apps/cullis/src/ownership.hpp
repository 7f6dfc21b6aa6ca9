#pragma once

#include <optional>

#include "playback.hpp"

namespace cullis::app {

/// Of what culling hands to the rasteriser, the shares that end up with a sample. A perfect culler's would be 1.
struct Ownership {
    double instances = 0;
    double meshlets = 0;
    /// The hardware rasteriser does not say which triangle a sample has.
    std::optional<double> triangles;
};

/// Measures it over a few frames spread along the path, each drawn after the few before it.
Ownership measure_ownership(Playback& playback, render::Renderer& renderer);

}  // namespace cullis::app
