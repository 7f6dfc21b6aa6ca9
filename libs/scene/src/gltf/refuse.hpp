#pragma once

#include <string>
#include <string_view>

#include "cullis/error.hpp"

namespace cullis::scene::gltf {

/// Throws an input error. `read_gltf` puts the file's name before it.
[[noreturn]] inline void refuse(const std::string& fault) {
    throw Error(Error::Kind::input, fault);
}

/// Text from the file, in quotes and short enough for a message.
inline std::string quote(std::string_view text) {
    constexpr size_t max_length = 200;
    return '"' + std::string(text.substr(0, max_length)) + (text.size() > max_length ? "...\"" : "\"");
}

/// The fault of an element that is the one too many.
inline std::string past_limit(size_t limit, std::string_view plural) {
    return "takes the scene past the limit of " + std::to_string(limit) + ' ' + std::string(plural);
}

}  // namespace cullis::scene::gltf
