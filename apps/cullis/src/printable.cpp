#include "printable.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <format>
#include <utility>

namespace cullis::app {
namespace {

struct Character {
    uint32_t code;
    size_t bytes = 1;
    /// If not, `code` is one byte that starts no character.
    bool is_valid = false;
};

Character first_character(std::string_view text) {
    const auto first = static_cast<uint8_t>(text[0]);
    const auto bytes = static_cast<size_t>(std::countl_one(first));
    if (bytes == 0) return {first, 1, true};
    if (bytes == 1 || bytes > std::min<size_t>(4, text.size())) return {first};

    uint32_t code = first & (0x7FU >> bytes);
    for (const char next : text.substr(1, bytes - 1)) {
        if ((next & 0xC0) != 0x80) return {first};
        code = code << 6 | (next & 0x3F);
    }
    constexpr std::array<uint32_t, 3> least_by_length{0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    if (code < least_by_length[bytes - 2] || code > 0x10FFFF || is_surrogate) return {first};
    return {code, bytes, true};
}

/// Unicode's controls, its separators of lines and paragraphs, and what it calls Bidi_Control.
bool is_control(uint32_t code) {
    constexpr auto ranges = std::to_array<std::pair<uint32_t, uint32_t>>(
        {{0x00, 0x1F}, {0x7F, 0x9F}, {0x061C, 0x061C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}});
    return std::ranges::any_of(ranges, [&](const auto& range) { return code >= range.first && code <= range.second; });
}

/// Leaves characters below `first_escaped` as they are.
std::string escaped(std::string_view text, uint32_t first_escaped, uint32_t first_in_long_form) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto [code, bytes, is_valid] = first_character(text);
        if (is_valid && (code < first_escaped || !is_control(code))) {
            result += text.substr(0, bytes);
        } else {
            result += is_valid && code >= first_in_long_form ? std::format("\\u{:04x}", code)
                                                             : std::format("\\x{:02x}", code);
        }
        text.remove_prefix(bytes);
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) {
    return escaped(text, 0, 0x80);
}

std::string printable_json(std::string_view json) {
    // Below a space, its strings are escaped already, and the rest is its layout.
    return escaped(json, ' ', 0);
}

}  // namespace cullis::app
