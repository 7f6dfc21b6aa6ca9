#include "gltf/uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

constexpr uint8_t not_base64 = 0xFF;
constexpr std::array<uint8_t, 256> base64_values = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<uint8_t, 256> values{};
    values.fill(not_base64);
    for (uint8_t value = 0; const char digit : alphabet) values[static_cast<uint8_t>(digit)] = value++;
    return values;
}();

/// A percent sign that starts no escape stands for itself, as exporters that never escape mean it to.
std::u8string unescaped(std::string_view text) {
    std::u8string result;
    for (size_t i = 0; i < text.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = &text[i] + 1;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result.push_back(escape ? byte : static_cast<uint8_t>(text[i]));
        if (escape) i += 2;
    }
    return result;
}

}  // namespace

bool is_data_uri(const Json& uri) {
    return uri.string().starts_with("data:");
}

std::string decode_data_uri(const Json& uri) {
    const std::string_view text = uri.string();
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos || !text.substr(0, comma).ends_with(";base64"))
        uri.refuse("a data URI must be in base64");

    std::string bytes(text.size() / 4 * 3 + 3, 0);
    char* next = bytes.data();
    uint32_t bits = 0;
    uint32_t digit_count = 0;
    const auto write_group = [&] {
        for (const int shift : {16, 8, 0}) *next++ = static_cast<char>(bits >> shift);
    };
    for (const char digit : text.substr(comma + 1)) {
        const uint8_t value = base64_values[static_cast<uint8_t>(digit)];
        if (value == not_base64) {
            if (std::string_view("= \t\r\n").contains(digit)) continue;
            uri.refuse("holds a character that is not base64");
        }
        bits = bits << 6 | value;
        if (++digit_count % 4 == 0) write_group();
    }
    bits <<= 6 * (4 - digit_count % 4);
    write_group();
    bytes.resize(size_t{digit_count} * 3 / 4);
    return bytes;
}

std::filesystem::path local_path(const Json& uri) {
    const std::string_view text = uri.string();
    std::u8string path = unescaped(text);
    std::ranges::replace(path, u8'\\', u8'/');  // As browsers do, for the sake of files written on Windows.
    const bool has_scheme = text.substr(0, text.find('/')).contains(':');
    if (has_scheme || path.starts_with(u8"//") || path.contains(u8'\0'))
        uri.refuse(quote(text) + " is not a path; only local files and data URIs are read");
    return path;
}

}  // namespace cullis::scene::gltf
