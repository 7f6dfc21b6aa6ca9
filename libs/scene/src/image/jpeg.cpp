#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <span>
#include <string>

#include "cullis/error.hpp"
#include "image/codecs.hpp"

namespace cullis::scene::image {
namespace {

/// A progressive file has about ten scans. Each is a pass over the whole image, however few bytes it has.
constexpr int max_scans = 500;

/// The library's warnings about what cameras and editors often write, and which leaves every texel as it was. Its
/// other warnings, such as that a file is cut short, mean that texels are lost.
constexpr auto slips = std::to_array<std::string_view>(
    {"extraneous bytes before marker", "unknown JFIF revision", "Invalid SOS parameters"});

/// A file whose header has been read.
class Reader {
public:
    explicit Reader(std::string_view file) : bytes_(reinterpret_cast<const uint8_t*>(file.data()), file.size()) {
        if (!handle_) throw std::bad_alloc();
        check(tj3Set(handle_.get(), TJPARAM_SCANLIMIT, max_scans));
        check(tj3DecompressHeader(handle_.get(), bytes_.data(), bytes_.size()));
    }

    Size size() const {
        const int width = tj3Get(handle_.get(), TJPARAM_JPEGWIDTH);
        const int height = tj3Get(handle_.get(), TJPARAM_JPEGHEIGHT);
        if (width <= 0 || height <= 0) refuse("it holds no image");
        return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    }

    void read(Image& image) const {
        auto* texels = reinterpret_cast<uint8_t*>(image.texels.data());
        check(tj3Decompress8(handle_.get(), bytes_.data(), bytes_.size(), texels, 0, TJPF_RGBA));
    }

private:
    [[noreturn]] static void refuse(const std::string& cause) {
        throw Error(Error::Kind::input, "the JPEG cannot be decoded (" + cause + ')');
    }

    void check(int status) const {
        if (status == 0) return;
        const std::string_view cause = tj3GetErrorStr(handle_.get());
        const bool harmless = tj3GetErrorCode(handle_.get()) == TJERR_WARNING &&
                              std::ranges::any_of(slips, [&](std::string_view slip) { return cause.contains(slip); });
        if (!harmless) refuse(std::string(cause));
    }

    std::span<const uint8_t> bytes_;
    std::unique_ptr<void, decltype(&tj3Destroy)> handle_{tj3Init(TJINIT_DECOMPRESS), tj3Destroy};
};

}  // namespace

bool is_jpeg(std::string_view file) {
    return file.starts_with("\xFF\xD8\xFF");
}

Size jpeg_size(std::string_view file) {
    return Reader(file).size();
}

void decode_jpeg(std::string_view file, Image& image) {
    image.texels.resize(size_t{image.width} * image.height);
    Reader(file).read(image);
}

}  // namespace cullis::scene::image
