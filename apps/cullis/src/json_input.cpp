#include "json_input.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "input_error.hpp"

namespace cullis::app {
namespace {

/// The parser skips UTF-8's byte-order mark.
Json parse_file(const std::string& path) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) refuse("it is a folder");
    std::ifstream file(path, std::ios::binary);
    if (!file) refuse("cannot read it: {}", std::generic_category().message(errno));
    if (file.peek() == 0xFF || file.peek() == 0xFE) refuse("it starts as UTF-16 does; save it as UTF-8");
    try {
        return Json::parse(file);
    } catch (const Json::exception& error) {
        // The message starts with the exception's name, in brackets, and may end with any length of the file.
        constexpr size_t longest_cause = 200;
        const std::string_view message = error.what();
        refuse("it is not JSON: {}", message.substr(message.find(' ') + 1, longest_cause));
    }
}

}  // namespace

Json read_versioned_json(const std::string& path, int version) {
    Json json = parse_file(path);
    if (!json.contains("version")) refuse(R"(it must be an object with "version": {})", version);
    const Json& stated = json["version"];
    if (!stated.is_number()) refuse(R"("version" must be the number {})", version);
    if (stated != version) refuse("it is version {}, and this cullis reads only version {}", to_text(stated), version);
    return json;
}

void refuse_other_keys(const Json& object, std::span<const std::string_view> known) {
    for (const auto& entry : object.items()) {
        if (!std::ranges::contains(known, entry.key())) {
            refuse(R"(unknown key "{}"; the keys are {:n:s})", entry.key(), known);
        }
    }
}

const Json& member(const Json& object, std::string_view key) {
    const auto found = object.find(key);
    if (found == object.end()) refuse(R"("{}" is missing)", key);
    return *found;
}

double number_member(const Json& object, std::string_view key, double least, double most) {
    const Json& value = member(object, key);
    if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) {
        refuse(R"("{}" must be a number from {:g} to {:g})", key, least, most);
    }
    return value.get<double>();
}

bool is_count(const Json& value, uint32_t most) {
    if (!value.is_number()) return false;
    const auto number = value.get<double>();
    return number >= 0 && number <= most && number == std::floor(number);
}

}  // namespace cullis::app
