#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "cullis/error.hpp"

namespace cullis::scene::gltf {

/// Throws an input error. `read_gltf` puts the file's name before it.
[[noreturn]] inline void refuse(std::string fault) {
    std::ranges::replace(fault, '\0', '?');  // one in a name would end `what()` early
    throw Error(Error::Kind::input, fault);
}

/// At most so many bytes from the start of some UTF-8, and only whole characters.
inline std::string_view shortened(std::string_view text, size_t max_bytes) {
    const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (max_bytes > 0 && max_bytes < text.size() && continues_a_character(text[max_bytes])) --max_bytes;
    return text.substr(0, max_bytes);
}

/// Text from the file, in quotes and short enough for a message.
inline std::string quote(std::string_view text) {
    constexpr size_t max_length = 200;
    return '"' + std::string(shortened(text, max_length)) + (text.size() > max_length ? "...\"" : "\"");
}

/// The fault of an element that is the one too many.
inline std::string past_limit(size_t limit, std::string_view plural) {
    return "takes the scene past the limit of " + std::to_string(limit) + ' ' + std::string(plural);
}

/// Refuses a total, over one of the file's arrays, that is past its limit.
inline void refuse_excess(std::string_view array, size_t total, size_t limit, std::string_view plural) {
    if (total <= limit) return;
    refuse(std::string(array) + ": " + std::to_string(total) + ' ' + std::string(plural) + " are past the limit of " +
           std::to_string(limit));
}

}  // namespace cullis::scene::gltf
