#include "image_files.hpp"

#include <libdeflate.h>

#include <bit>
#include <format>
#include <memory>
#include <new>
#include <vector>

namespace cullis::app {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little);

/// Level 6 takes twice as long, to save a fifth of the bytes.
constexpr int deflate_level = 1;

std::string big_endian(uint32_t number) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(std::byteswap(number));
    return {bytes.begin(), bytes.end()};
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += big_endian(static_cast<uint32_t>(data.size()));
    const size_t start = png.size();
    png.append(type).append(data);
    png += big_endian(libdeflate_crc32(0, &png[start], png.size() - start));
}

/// Each row follows the number of its filter. On flat-shaded models, having none is both fastest and smallest.
std::vector<std::byte> unfiltered_rows(render::Size size, std::span<const render::Pixel> pixels) {
    constexpr std::byte no_filter{0};
    std::vector<std::byte> rows;
    rows.reserve(pixels.size_bytes() + size.height);
    for (size_t y = 0; y < size.height; ++y) {
        rows.push_back(no_filter);
        rows.append_range(std::as_bytes(pixels.subspan(y * size.width, size.width)));
    }
    return rows;
}

std::string deflated(std::span<const std::byte> bytes) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string stream;
    stream.resize_and_overwrite(
        libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), [&](char* out, size_t room) {
            return libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out, room);
        });
    return stream;
}

void write_array(OutputFile& file, std::span<const uint32_t> shape, std::string_view type,
                 std::span<const std::byte> values) {
    // Version 1.0, and a header of 118 bytes, which starts the values at byte 128.
    file.write("\x93NUMPY\x01\x00\x76\x00"sv);
    const std::string header = std::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({:n})}}", type, shape);
    file.write(std::format("{:117}\n", header));
    file.write(values);
}

}  // namespace

std::string encode_png(render::Size size, std::span<const render::Pixel> pixels) {
    constexpr std::string_view eight_bit_rgba = "\x08\x06\x00\x00\x00"sv;
    constexpr std::string_view perceptual_intent = "\x00"sv;
    std::string png = "\x89PNG\r\n\x1a\n";
    append_chunk(png, "IHDR", big_endian(size.width).append(big_endian(size.height)).append(eight_bit_rgba));
    append_chunk(png, "sRGB", perceptual_intent);
    // A chunk holds 2 GiB, and the largest image has 1 GiB.
    append_chunk(png, "IDAT", deflated(unfiltered_rows(size, pixels)));
    append_chunk(png, "IEND", "");
    return png;
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const float> values) {
    write_array(file, shape, "f4", std::as_bytes(values));
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const uint32_t> values) {
    write_array(file, shape, "u4", std::as_bytes(values));
}

}  // namespace cullis::app
