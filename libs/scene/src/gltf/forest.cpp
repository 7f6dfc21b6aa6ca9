#include "gltf/forest.hpp"

#include <utility>

#include "cullis/scene/scene.hpp"

namespace cullis::scene::gltf {
namespace {

std::vector<uint32_t> find_parents(const Children& children, const Collection& items) {
    std::vector<uint32_t> parents(children.size(), none);
    for (uint32_t parent = 0; parent < children.size(); ++parent) {
        for (const uint32_t child : children[parent]) {
            if (parents[child] != none) {
                items.refuse(child, "has two parents, nodes[" + std::to_string(parents[child]) + "] and nodes[" +
                                        std::to_string(parent) + ']');
            }
            parents[child] = parent;
        }
    }
    return parents;
}

/// Climbs from each node until it meets a root or an earlier climb. Meeting its own trail means a cycle.
void refuse_cycles(std::span<const uint32_t> parents, const Collection& items) {
    std::vector<uint32_t> climbed_from(parents.size(), none);
    for (uint32_t start = 0; start < parents.size(); ++start) {
        uint32_t node = start;
        for (; node != none && climbed_from[node] == none; node = parents[node]) climbed_from[node] = start;
        if (node != none && climbed_from[node] == start) items.refuse(node, "is its own ancestor");
    }
}

}  // namespace

Forest::Forest(Children children, const Collection& items)
    : items_(items), children_(std::move(children)), parents_(find_parents(children_, items)) {
    refuse_cycles(parents_, items);
}

std::vector<uint32_t> Forest::roots() const {
    std::vector<uint32_t> roots;
    for (uint32_t node = 0; node < parents_.size(); ++node) {
        if (parents_[node] == none) roots.push_back(node);
    }
    return roots;
}

std::vector<uint32_t> Forest::roots_of(const Json& scene) const {
    const std::optional<Json> list = scene.find("nodes");
    if (!list) return {};

    std::vector<uint32_t> roots = list->indices_into(items_);
    std::vector<bool> listed(parents_.size());
    for (const uint32_t root : roots) {
        if (parents_[root] != none) list->refuse("nodes[" + std::to_string(root) + "] has a parent, so it is no root");
        if (listed[root]) list->refuse("nodes[" + std::to_string(root) + "] is listed twice");
        listed[root] = true;
    }
    return roots;
}

std::vector<uint32_t> Forest::number_depth_first(std::span<const uint32_t> roots) const {
    std::vector<uint32_t> numbers(children_.size(), none);
    std::vector<uint32_t> pending(roots.rbegin(), roots.rend());
    for (uint32_t next = 0; !pending.empty(); ++next) {
        const uint32_t node = pending.back();
        pending.pop_back();
        numbers[node] = next;
        pending.insert(pending.end(), children_[node].rbegin(), children_[node].rend());
    }
    return numbers;
}

}  // namespace cullis::scene::gltf
