#pragma once

#include "view_state.hpp"

namespace cullis::cull {

/// What the shaders are told of a view, of the frame's camera and index memory, which the view holds, and of a scene.
Setup describe_setup(const View::State& view, const Scene& scene);

}  // namespace cullis::cull
