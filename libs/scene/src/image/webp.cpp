#include <webp/decode.h>

#include <cstring>
#include <memory>
#include <string>

#include "cullis/error.hpp"
#include "image/codecs.hpp"

namespace cullis::scene::image {
namespace {

const uint8_t* bytes_of(std::string_view file) {
    return reinterpret_cast<const uint8_t*>(file.data());
}

[[noreturn]] void refuse(const std::string& cause) {
    throw Error(Error::Kind::input, "the WebP cannot be decoded (" + cause + ')');
}

}  // namespace

bool is_webp(std::string_view file) {
    constexpr size_t form_offset = 8;  // After "RIFF" and a length.
    return file.starts_with("RIFF") && file.size() >= form_offset && file.substr(form_offset).starts_with("WEBP");
}

Size webp_size(std::string_view file) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes_of(file), file.size(), &features) != VP8_STATUS_OK) refuse("its header is damaged");
    if (features.has_animation) refuse("it is an animation");
    return {static_cast<uint32_t>(features.width), static_cast<uint32_t>(features.height)};
}

void decode_webp(std::string_view file, Image& image) {
    // A few bytes can claim any size. libwebp's own buffer is not cleared, so a damaged file touches little of it.
    const std::unique_ptr<uint8_t, decltype(&WebPFree)> decoded(
        WebPDecodeRGBA(bytes_of(file), file.size(), nullptr, nullptr), WebPFree);
    if (!decoded) refuse("it is damaged or cut short");
    image.texels.resize(size_t{image.width} * image.height);
    std::memcpy(image.texels.data(), decoded.get(), image.texels.size() * sizeof(image.texels.front()));
}

}  // namespace cullis::scene::image
