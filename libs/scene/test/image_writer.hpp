#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cullis::scene {

using Texel = std::array<uint8_t, 4>;
using Texels = std::vector<Texel>;

/// The parts of a PNG file.
struct Png {
    enum class Kind : uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

    uint32_t width = 1;
    uint32_t height = 1;
    uint8_t bits = 8;
    Kind kind = Kind::rgb;
    bool interlaced = false;
    std::string chunks;  ///< Those between the header and the data.
    std::vector<std::vector<uint8_t>> rows{{10, 20, 30}};

    std::string file() const;
};

std::string png_chunk(std::string_view type, const std::vector<uint8_t>& data);

/// At the highest quality.
std::string jpeg_file(const Texels& texels, int width, bool grey = false, bool progressive = false);

/// Lossless, or else at the highest quality.
std::string webp_file(const Texels& texels, int width, bool lossless = true);

std::string data_uri(std::string_view bytes);

}  // namespace cullis::scene
