#pragma once

#include "cullis/cull/culler.hpp"
#include "cullis/render/renderer.hpp"
#include "layout/frame.h"

namespace cullis::render {

inline VkViewport viewport_of(Size size) {
    return {0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
}

/// Checks a camera, and the frame's section, and writes them into its uniforms, measured from the camera
/// that culls. Gives the camera as the culler would take it.
cull::Camera describe_viewpoint(const scene::Camera& camera, const FrameOptions& options, Size size, Frame& frame);

}  // namespace cullis::render
