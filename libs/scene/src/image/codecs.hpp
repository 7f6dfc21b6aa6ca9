#pragma once

#include <cstdint>
#include <string_view>

#include "cullis/scene/material.hpp"

// Each function takes a whole file, and throws an input error that gives the cause if the file is damaged.
namespace cullis::scene::image {

struct Size {
    uint32_t width = 0;
    uint32_t height = 0;
};

bool is_png(std::string_view file);
Size png_size(std::string_view file);
/// Gives texels to an `image` that has the file's size.
void decode_png(std::string_view file, Image& image);

bool is_jpeg(std::string_view file);
Size jpeg_size(std::string_view file);
/// Gives texels to an `image` that has the file's size.
void decode_jpeg(std::string_view file, Image& image);

bool is_webp(std::string_view file);
Size webp_size(std::string_view file);
/// Gives texels to an `image` that has the file's size.
void decode_webp(std::string_view file, Image& image);

}  // namespace cullis::scene::image
