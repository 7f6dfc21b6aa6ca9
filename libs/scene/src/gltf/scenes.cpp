#include "gltf/scenes.hpp"

#include <algorithm>
#include <span>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

std::string list_scenes(std::span<const std::string> names) {
    constexpr size_t max_listed = 20;
    if (names.empty()) return "none";
    std::string list;
    for (size_t i = 0; i < std::min(names.size(), max_listed); ++i)
        list += (i == 0 ? "" : ", ") + std::to_string(i) + (names[i].empty() ? "" : ' ' + quote(names[i]));
    if (names.size() > max_listed) list += " and " + std::to_string(names.size() - max_listed) + " more";
    return list;
}

size_t find_scene(std::span<const std::string> names, const std::string& wanted) {
    if (const auto named = std::ranges::find(names, wanted); named != names.end()) return named - names.begin();
    for (size_t i = 0; i < names.size(); ++i) {
        if (std::to_string(i) == wanted) return i;
    }
    refuse("there is no scene " + quote(wanted) + "; the file has " + list_scenes(names));
}

}  // namespace

SceneChoice choose_scene(const Document& document, const std::optional<std::string>& wanted) {
    const Collection items = document.collection("scenes");
    SceneChoice choice;
    std::vector<Json> scenes;
    for (size_t i = 0; i < items.size(); ++i)
        choice.names.emplace_back(scenes.emplace_back(items.parse(i)).string_or("name", ""));
    if (wanted) {
        choice.scene = scenes[find_scene(choice.names, *wanted)];
    } else if (!scenes.empty()) {
        const std::optional<Json> index = document.find("scene");
        choice.scene = scenes[index ? index->index_into(items) : 0];
    }
    return choice;
}

}  // namespace cullis::scene::gltf
