#pragma once

#include "cullis/render/frame_options.hpp"
#include "layout/frame.h"
#include "light_pool.hpp"

namespace cullis::render {

/// Checks a frame's exposure and where its sky is, and writes them and its sun into its uniforms.
void describe_sky(const FrameOptions& options, const LightPool& lights, Frame& frame);

}  // namespace cullis::render
