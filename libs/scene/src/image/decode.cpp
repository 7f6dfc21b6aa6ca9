#include "image/decode.hpp"

#include <algorithm>
#include <string>

#include "cullis/error.hpp"

namespace cullis::scene::image {
namespace {

struct Codec {
    Size (*measure)(std::string_view file);
    void (*decode)(std::string_view file, Image& image);
};

Codec codec_of(std::string_view file) {
    if (is_png(file)) return {png_size, decode_png};
    if (is_jpeg(file)) return {jpeg_size, decode_jpeg};
    if (is_webp(file)) return {webp_size, decode_webp};
    throw Error(Error::Kind::input, "is neither a PNG nor a JPEG nor a WebP");
}

}  // namespace

Size measure(std::string_view file) {
    const Size size = codec_of(file).measure(file);
    if (std::max(size.width, size.height) > max_image_side) {
        throw Error(Error::Kind::input, std::to_string(size.width) + " by " + std::to_string(size.height) +
                                            " texels are past the limit of " + std::to_string(max_image_side) +
                                            " a side");
    }
    return size;
}

Image decode(std::string_view file) {
    const Size size = measure(file);
    Image image{.width = size.width, .height = size.height};
    image.texels.resize(size_t{size.width} * size.height);
    codec_of(file).decode(file, image);
    return image;
}

}  // namespace cullis::scene::image
