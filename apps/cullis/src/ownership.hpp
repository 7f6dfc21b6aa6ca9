#pragma once

#include "playback.hpp"

namespace cullis::app {

/// Of what culling hands to the rasteriser, the shares that end up with a sample. A perfect culler's would be 1.
struct Ownership {
    double instances = 0;
    double meshlets = 0;
    double triangles = 0;
};

/// Measures it over a few frames spread along the path, each drawn after the few before it.
Ownership measure_ownership(Playback& playback, render::Renderer& renderer);

}  // namespace cullis::app
