#include "image/decode.hpp"

#include <algorithm>
#include <string>

#include "cullis/error.hpp"

namespace cullis::scene::image {

Size measure(std::string_view file) {
    if (!is_png(file) && !is_jpeg(file)) throw Error(Error::Kind::input, "is neither a PNG nor a JPEG");
    const Size size = is_png(file) ? png_size(file) : jpeg_size(file);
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
    if (is_png(file)) {
        decode_png(file, image);
    } else {
        decode_jpeg(file, image);
    }
    return image;
}

}  // namespace cullis::scene::image
