#include "cullis/scene/built_in.hpp"

#include <array>

#include "town/town.hpp"

namespace cullis::scene {
namespace {

struct BuiltIn {
    std::string_view name;
    Scene (*make)();
};

constexpr std::array built_ins{BuiltIn{"town", town::make_town}};

}  // namespace

std::vector<std::string_view> built_in_names() {
    std::vector<std::string_view> names;
    names.reserve(built_ins.size());
    for (const BuiltIn& built_in : built_ins) names.push_back(built_in.name);
    return names;
}

std::optional<Scene> make_built_in(std::string_view name) {
    for (const BuiltIn& built_in : built_ins) {
        if (built_in.name == name) return built_in.make();
    }
    return std::nullopt;
}

}  // namespace cullis::scene
