#include "image/decode.hpp"

#include <algorithm>
#include <string>

#include "cullis/error.hpp"

namespace cullis::scene::image {
namespace {

struct Codec {
    Size (*measure)(std::string_view file);
    void (*decode)(std::string_view file, Image& image);
    size_t max_texels_per_byte;
};

/// A texel takes a bit at least, and deflate packs at most 1,032 bytes into one.
constexpr size_t png_texels_per_byte = size_t{8} * 1032;

/// A block of 8 by 8 takes a bit at least in Huffman codes, which are all that browsers read.
constexpr size_t jpeg_texels_per_byte = size_t{8} * 64;

/// A WebP of one colour has the same few bytes at any size.
constexpr size_t webp_texels_per_byte = size_t{max_image_side} * max_image_side;

std::string describe(const Size& size) {
    return std::to_string(size.width) + " by " + std::to_string(size.height) + " texels";
}

Codec codec_of(std::string_view file) {
    if (is_png(file)) return {png_size, decode_png, png_texels_per_byte};
    if (is_jpeg(file)) return {jpeg_size, decode_jpeg, jpeg_texels_per_byte};
    if (is_webp(file)) return {webp_size, decode_webp, webp_texels_per_byte};
    throw Error(Error::Kind::input, "is neither a PNG nor a JPEG nor a WebP");
}

}  // namespace

Size measure(std::string_view file) {
    const Size size = codec_of(file).measure(file);
    if (std::max(size.width, size.height) > max_image_side) {
        throw Error(Error::Kind::input,
                    describe(size) + " are past the limit of " + std::to_string(max_image_side) + " a side");
    }
    return size;
}

Image decode(std::string_view file) {
    const Size size = measure(file);
    const Codec codec = codec_of(file);
    const size_t texel_count = size_t{size.width} * size.height;
    if (texel_count > codec.max_texels_per_byte * file.size())
        throw Error(Error::Kind::input, describe(size) + " cannot be in " + std::to_string(file.size()) + " bytes");
    Image image{.width = size.width, .height = size.height};
    codec.decode(file, image);
    return image;
}

}  // namespace cullis::scene::image
