#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "printable.hpp"

namespace cullis::app {

using Json = nlohmann::ordered_json;

/// An `indent` of -1 gives one line. A path need not be UTF-8, which JSON must be, so bad bytes are replaced.
inline std::string to_text(const Json& json, int indent = -1) {
    return printable_json(json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

}  // namespace cullis::app
