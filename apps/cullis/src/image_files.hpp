#pragma once

#include <span>
#include <string>

#include "cullis/render/renderer.hpp"
#include "output_file.hpp"

namespace cullis::app {

std::string encode_png(render::Size size, std::span<const render::Pixel> pixels);

// NumPy arrays, with the last axis varying fastest.
void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const float> values);
void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const uint32_t> values);

}  // namespace cullis::app
