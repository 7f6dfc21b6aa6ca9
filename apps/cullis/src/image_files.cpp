#include "image_files.hpp"

#include <png.h>

#include <bit>
#include <format>
#include <memory>

#include "cullis/error.hpp"

namespace cullis::app {
namespace {

void write_array(OutputFile& file, std::span<const uint32_t> shape, std::string_view type,
                 std::span<const std::byte> values) {
    static_assert(std::endian::native == std::endian::little);
    using namespace std::string_view_literals;
    // Version 1.0, and a header of 118 bytes, which starts the values at byte 128.
    file.write("\x93NUMPY\x01\x00\x76\x00"sv);
    const std::string header = std::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({:n})}}", type, shape);
    file.write(std::format("{:117}\n", header));
    file.write(values);
}

}  // namespace

void write_png(OutputFile& file, render::Size size, std::span<const render::Pixel> pixels) {
    png_image image{
        .version = PNG_IMAGE_VERSION,
        .width = size.width,
        .height = size.height,
        .format = PNG_FORMAT_RGBA,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    const auto encoded = std::make_unique_for_overwrite<std::byte[]>(length);  // NOLINT(modernize-avoid-c-arrays)
    if (!png_image_write_to_memory(&image, encoded.get(), &length, 0, pixels.data(), 0, nullptr)) {
        throw Error(Error::Kind::input, std::format("cannot encode a PNG: {}", image.message));
    }
    file.write(std::span(encoded.get(), length));
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const float> values) {
    write_array(file, shape, "f4", std::as_bytes(values));
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const uint32_t> values) {
    write_array(file, shape, "u4", std::as_bytes(values));
}

}  // namespace cullis::app
