#include <png.h>

#include <string>

#include "cullis/error.hpp"
#include "image/codecs.hpp"

namespace cullis::scene::image {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// A chunk is a length, a type, data and a checksum. All but the data have four bytes.
constexpr size_t field_size = 4;
constexpr size_t chunk_frame_size = 3 * field_size;

/// The file with only the chunks that say what its texels are. libpng's simplified API has no way to ignore those
/// about gamma and colour space, as glTF asks. Whatever is not a whole chunk stays, for libpng to judge.
std::string without_metadata(std::string_view file) {
    std::string kept(signature);
    kept.reserve(file.size());
    file.remove_prefix(signature.size());
    while (file.size() >= chunk_frame_size) {
        const size_t size = chunk_frame_size + png_get_uint_32(reinterpret_cast<png_const_bytep>(file.data()));
        if (size > file.size()) break;
        const std::string_view type = file.substr(field_size, field_size);
        const bool optional = type.front() >= 'a' && type.front() <= 'z';
        if (!optional || type == "tRNS") kept += file.substr(0, size);
        file.remove_prefix(size);
    }
    kept += file;
    return kept;
}

/// A file whose header has been read.
class Reader {
public:
    explicit Reader(std::string_view file) : bytes_(without_metadata(file)) {
        if (!png_image_begin_read_from_memory(&png_, bytes_.data(), bytes_.size())) refuse();
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { png_image_free(&png_); }

    Size size() const { return {png_.width, png_.height}; }

    void read(Image& image) {
        png_.format = PNG_FORMAT_RGBA;
        png_.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or 16-bit values count as linear, and come out sRGB-encoded.
        if (!png_image_finish_read(&png_, nullptr, image.texels.data(), 0, nullptr)) refuse();
    }

private:
    [[noreturn]] void refuse() const {
        throw Error(Error::Kind::input, "the PNG cannot be decoded (" + std::string(png_.message) + ')');
    }

    std::string bytes_;
    png_image png_{.version = PNG_IMAGE_VERSION};
};

}  // namespace

bool is_png(std::string_view file) {
    return file.starts_with(signature);
}

Size png_size(std::string_view file) {
    return Reader(file).size();
}

void decode_png(std::string_view file, Image& image) {
    image.texels.resize(size_t{image.width} * image.height);
    Reader(file).read(image);
}

}  // namespace cullis::scene::image
