#include "cullis/scene/elements.hpp"

#include <algorithm>
#include <format>

#include "cullis/error.hpp"

namespace cullis::scene {
namespace {

/// Names often have brackets and backslashes, so nothing but `*` is special.
bool matches(std::string_view name, std::string_view pattern) {
    size_t star = pattern.find('*');
    if (star == std::string_view::npos) return name == pattern;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (size_t matched = star;; matched += star) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        if (star == std::string_view::npos) return name.substr(matched).ends_with(pattern);
        matched = name.find(pattern.substr(0, star), matched);
        if (matched == std::string_view::npos) return false;
    }
}

}  // namespace

InstanceRange instances_below(const Scene& scene, uint32_t node) {
    // In depth-first order, the first later node that is not below this one has no parent, or an earlier one.
    uint32_t end = node + 1;
    while (end < scene.nodes.size() && scene.nodes[end].parent != none && scene.nodes[end].parent >= node) ++end;
    const auto first_from = [&](uint32_t first_node) {
        return static_cast<uint32_t>(std::ranges::lower_bound(scene.instances, first_node, {}, &Instance::node) -
                                     scene.instances.begin());
    };
    return std::views::iota(first_from(node), first_from(end));
}

uint32_t nearest_named(const Scene& scene, uint32_t node) {
    while (node != none && scene.nodes[node].name.empty()) node = scene.nodes[node].parent;
    return node;
}

std::vector<bool> instances_named(const Scene& scene, std::span<const std::string> patterns) {
    std::vector<bool> is_below(scene.nodes.size());
    for (const std::string& pattern : patterns) {
        bool is_found = false;
        for (size_t node = 0; node < scene.nodes.size(); ++node) {
            if (matches(scene.nodes[node].name, pattern)) is_below[node] = is_found = true;
        }
        if (!is_found) throw Error(Error::Kind::input, std::format("the scene has no node named '{}'", pattern));
    }
    for (size_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].parent != none && is_below[scene.nodes[node].parent]) is_below[node] = true;
    }
    std::vector<bool> named(scene.instances.size());
    for (size_t index = 0; index < named.size(); ++index) named[index] = is_below[scene.instances[index].node];
    return named;
}

}  // namespace cullis::scene
