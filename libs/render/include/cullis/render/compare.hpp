#pragma once

#include <string>

#include "cullis/render/renderer.hpp"

namespace cullis::render {

/// Each is one line on how much differs and where it first does, or is empty.
struct Comparison {
    /// Differences that culling must not make.
    std::string faults;
    /// Those that it may make with the hardware rasteriser: which of two surfaces wins an exact tie in depth, and on
    /// lavapipe, one pixel a frame.
    std::string exceptions;
};

/// Compares two Renderers' last frames, which made colour and ids and have one size, sample count and rasteriser. With
/// the compute rasteriser, every bit must agree. With the hardware's, every depth must, and colour to within one step.
Comparison compare_frames(Renderer& first, Renderer& second);

}  // namespace cullis::render
