#pragma once

#include <string_view>

#include "cullis/scene/material.hpp"
#include "image/codecs.hpp"

namespace cullis::scene::image {

/// From the header of a PNG, JPEG or WebP file. Throws an input error that gives the cause if the file is none of them,
/// is damaged, or has a side above `max_image_side`.
Size measure(std::string_view file);

/// The values that the file stores, at 8 bits, whatever gamma or colour profile it states. Throws as `measure` does.
Image decode(std::string_view file);

}  // namespace cullis::scene::image
