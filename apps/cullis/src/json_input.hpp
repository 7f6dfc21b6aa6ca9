// Reading the JSON files that people hand us. Each function throws an input error that says what is wrong.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "json.hpp"

namespace cullis::app {

/// The file's top-level object, whose "version" must be this one.
Json read_versioned_json(const std::string& path, int version);

void refuse_other_keys(const Json& object, std::span<const std::string_view> known);

const Json& member(const Json& object, std::string_view key);
double number_member(const Json& object, std::string_view key, double least, double most);

/// Whether it is a whole number from 0 to `most`. 3.0 is one.
bool is_count(const Json& value, uint32_t most);

}  // namespace cullis::app
