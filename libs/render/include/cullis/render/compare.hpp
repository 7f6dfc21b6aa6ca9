#pragma once

#include <string>

#include "cullis/render/renderer.hpp"

namespace cullis::render {

/// Compares two Renderers' last frames, which were shaded and have one size and sample count, bit for bit: every
/// pixel's colour, and every sample's depth and id. Gives one line on how many differ and where the first is, or
/// nothing if they are identical.
std::string describe_differences(Renderer& first, Renderer& second);

}  // namespace cullis::render
