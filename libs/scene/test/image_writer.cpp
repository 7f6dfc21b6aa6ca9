#include "image_writer.hpp"

#include <turbojpeg.h>
#include <webp/encode.h>
#include <zlib.h>

#include <memory>
#include <utility>

namespace cullis::scene {
namespace {

std::vector<uint8_t> big_endian(size_t value) {
    return {static_cast<uint8_t>(value >> 24), static_cast<uint8_t>(value >> 16), static_cast<uint8_t>(value >> 8),
            static_cast<uint8_t>(value)};
}

}  // namespace

std::string png_chunk(std::string_view type, const std::vector<uint8_t>& data) {
    std::vector<uint8_t> chunk = big_endian(data.size());
    chunk.append_range(type);
    chunk.append_range(data);
    chunk.append_range(big_endian(crc32_z(0, &chunk[4], chunk.size() - 4)));
    return {chunk.begin(), chunk.end()};
}

std::string Png::file() const {
    std::vector<uint8_t> header = big_endian(width);
    header.append_range(big_endian(height));
    header.insert(header.end(), {bits, std::to_underlying(kind), 0, 0, static_cast<uint8_t>(interlaced)});

    std::vector<uint8_t> filtered;
    for (const std::vector<uint8_t>& row : rows) {
        filtered.push_back(0);  // No filter.
        filtered.append_range(row);
    }
    uLongf size = compressBound(filtered.size());
    std::vector<uint8_t> data(size);
    compress(data.data(), &size, filtered.data(), filtered.size());
    data.resize(size);
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IDAT", data) + png_chunk("IEND", {});
}

std::string jpeg_file(const Texels& texels, int width, bool grey, bool progressive) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> handle(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(handle.get(), TJPARAM_QUALITY, 100);
    tj3Set(handle.get(), TJPARAM_SUBSAMP, grey ? TJSAMP_GRAY : TJSAMP_444);
    tj3Set(handle.get(), TJPARAM_PROGRESSIVE, progressive);
    uint8_t* bytes = nullptr;
    size_t size = 0;
    tj3Compress8(handle.get(), reinterpret_cast<const uint8_t*>(texels.data()), width, 0,
                 static_cast<int>(texels.size()) / width, TJPF_RGBA, &bytes, &size);
    const std::unique_ptr<void, decltype(&tj3Free)> owner(bytes, tj3Free);
    return {bytes, bytes + size};
}

std::string webp_file(const Texels& texels, int width, bool lossless) {
    const auto* rgba = reinterpret_cast<const uint8_t*>(texels.data());
    const int height = static_cast<int>(texels.size()) / width;
    uint8_t* bytes = nullptr;
    const size_t size = lossless ? WebPEncodeLosslessRGBA(rgba, width, height, 4 * width, &bytes)
                                 : WebPEncodeRGBA(rgba, width, height, 4 * width, 100, &bytes);
    const std::unique_ptr<void, decltype(&WebPFree)> owner(bytes, WebPFree);
    return {bytes, bytes + size};
}

std::string data_uri(std::string_view bytes) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto byte = [&](size_t i) { return i < bytes.size() ? static_cast<uint8_t>(bytes[i]) : 0U; };
    std::string uri = "data:application/octet-stream;base64,";
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
        uri += alphabet[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    return uri;
}

}  // namespace cullis::scene
