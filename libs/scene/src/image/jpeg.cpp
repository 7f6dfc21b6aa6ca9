#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <string>

// clang-format off: each of these needs what is before it.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "cullis/error.hpp"
#include "image/codecs.hpp"

namespace cullis::scene::image {
namespace {

/// A progressive file has about ten scans. Each is a pass over the whole image, however few bytes it has.
constexpr int max_scans = 500;

/// The library's warnings about what cameras and editors often write, and which leaves every texel as it was. Its
/// other warnings, such as that a file is cut short, mean that texels are lost.
constexpr std::array slips{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_NOT_SEQUENTIAL};

/// Reads a file once. TurboJPEG would be shorter, but it tells only the first warning, so a slip would hide damage.
class Reader {
public:
    explicit Reader(std::string_view file) : file_(file) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = leave;
        errors_.emit_message = judge_message;
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { jpeg_destroy_decompress(&jpeg_); }

    Size size() {
        attempt([&] { read_header(); });
        return {jpeg_.image_width, jpeg_.image_height};
    }

    void read(Image& image) {
        attempt([&] {
            read_header();
            jpeg_.out_color_space = JCS_EXT_RGBA;
            jpeg_.progress = &progress_;
            jpeg_start_decompress(&jpeg_);
            for (size_t y = 0; y < image.height; ++y) {
                JSAMPROW row = image.texels[y * image.width].data();
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
            jpeg_finish_decompress(&jpeg_);
        });
    }

private:
    void read_header() {
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, reinterpret_cast<const uint8_t*>(file_.data()), file_.size());
        jpeg_read_header(&jpeg_, TRUE);
    }

    // NOLINTBEGIN(modernize-avoid-setjmp-longjmp): an exception may not be able to pass through the library.

    /// `steps` may be left by a jump, so it must hold nothing that has a destructor.
    template <typename Steps>
    void attempt(Steps steps) {
        if (setjmp(failure_) != 0) throw Error(Error::Kind::input, "the JPEG cannot be decoded (" + cause() + ')');
        steps();
    }

    [[noreturn]] static void leave(j_common_ptr jpeg) {
        std::longjmp(static_cast<Reader*>(jpeg->client_data)->failure_, 1);
    }

    // NOLINTEND(modernize-avoid-setjmp-longjmp)

    static void judge_message(j_common_ptr jpeg, int level) {
        const bool is_warning = level < 0;
        if (is_warning && !std::ranges::contains(slips, jpeg->err->msg_code)) leave(jpeg);
    }

    static void limit_scans(j_common_ptr jpeg) {
        if (static_cast<Reader*>(jpeg->client_data)->has_too_many_scans()) leave(jpeg);
    }

    bool has_too_many_scans() const { return jpeg_.input_scan_number > max_scans; }

    std::string cause() {
        if (has_too_many_scans()) return "it has more than " + std::to_string(max_scans) + " scans";
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
        return message.data();
    }

    std::string_view file_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{.progress_monitor = limit_scans};
    jpeg_decompress_struct jpeg_{};
    std::jmp_buf failure_{};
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
