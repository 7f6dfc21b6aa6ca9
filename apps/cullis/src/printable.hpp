// Keeps a name from a file from driving a terminal, or from reordering the text around it.
#pragma once

#include <string>
#include <string_view>

namespace cullis::app {

/// The text with escapes for its controls, its marks of direction and its bytes that are not UTF-8.
std::string printable(std::string_view text);

/// JSON of the same value, with escapes for those of the same characters that JSON allows as they are.
std::string printable_json(std::string_view json);

}  // namespace cullis::app
