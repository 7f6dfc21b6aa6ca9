#include "image_files.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <format>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace cullis::app {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little);

/// Higher levels take half as long again, or more, to save a few hundredths of the bytes.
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

/// Each row as its difference from the row above, which is PNG's filter 2.
std::vector<uint8_t> filtered(render::Size size, std::span<const render::Pixel> pixels) {
    constexpr uint8_t no_filter = 0;
    constexpr uint8_t up_filter = 2;
    const size_t row_bytes = size.width * sizeof(render::Pixel);
    std::vector<uint8_t> rows((1 + row_bytes) * size.height);
    const auto* row = reinterpret_cast<const uint8_t*>(pixels.data());
    uint8_t* out = rows.data();
    *out++ = no_filter;
    out = std::copy_n(row, row_bytes, out);
    for (uint32_t y = 1; y < size.height; ++y) {
        const uint8_t* above = std::exchange(row, row + row_bytes);
        *out++ = up_filter;
        out = std::transform(row, row + row_bytes, above, out, std::minus<uint8_t>());
    }
    return rows;
}

std::string deflated(std::span<const uint8_t> bytes) {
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
    append_chunk(png, "IDAT", deflated(filtered(size, pixels)));
    append_chunk(png, "IEND", "");
    return png;
}

void write_png(OutputFile& file, render::Size size, std::span<const render::Pixel> pixels) {
    file.write(encode_png(size, pixels));
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const float> values) {
    write_array(file, shape, "f4", std::as_bytes(values));
}

void write_npy(OutputFile& file, std::span<const uint32_t> shape, std::span<const uint32_t> values) {
    write_array(file, shape, "u4", std::as_bytes(values));
}

}  // namespace cullis::app
