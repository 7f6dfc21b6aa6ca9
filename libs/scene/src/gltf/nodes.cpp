#include "gltf/nodes.hpp"

#include <algorithm>
#include <array>
#include <glm/vector_relational.hpp>
#include <limits>

#include "parallel.hpp"
#include "transform.hpp"

namespace cullis::scene::gltf {
namespace {

/// For each node of the file, its children.
using Children = std::vector<std::vector<uint32_t>>;

glm::dvec3 read_vec3(const Json& json) {
    std::array<double, 3> v{};
    json.read_numbers(v);
    return {v[0], v[1], v[2]};
}

glm::dquat read_rotation(const Json& json) {
    std::array<double, 4> v{};
    json.read_numbers(v);
    return as_quaternion(unit_rotation({v[0], v[1], v[2], v[3]}));
}

Affine read_matrix(const Json& json) {
    std::array<double, 16> m{};
    json.read_numbers(m);
    return {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]};
}

std::variant<Trs, Affine> read_transform(const Json& node) {
    if (const std::optional<Json> matrix = node.find("matrix")) return read_matrix(*matrix);
    Trs trs;
    if (const std::optional<Json> translation = node.find("translation")) trs.translation = read_vec3(*translation);
    if (const std::optional<Json> rotation = node.find("rotation")) trs.rotation = read_rotation(*rotation);
    if (const std::optional<Json> scale = node.find("scale")) trs.scale = read_vec3(*scale);
    return trs;
}

/// Every node of the file, in the file's order and with no parents yet.
Hierarchy read_nodes(const Document& document, Children& children) {
    const Collection items = document.collection("nodes");
    const Collection meshes = document.collection("meshes");
    const Collection skins = document.collection("skins");
    const Collection cameras = document.collection("cameras");
    Hierarchy all{.nodes = std::vector<Node>(items.size()), .contents = std::vector<NodeContent>(items.size())};
    children.resize(items.size());
    parallel_for(items.size(), [&](size_t i) {
        const Json json = items.parse(i);
        all.nodes[i].name = json.string_or("name", "");
        all.nodes[i].parent_from_node = read_transform(json);
        NodeContent& content = all.contents[i];
        content = {.file_node = static_cast<uint32_t>(i), .instanced = find_instancing(json).has_value()};
        if (const std::optional<Json> mesh = json.find("mesh")) content.mesh = mesh->index_into(meshes);
        if (const std::optional<Json> skin = json.find("skin"); skin && content.mesh != none)
            content.skin = skin->index_into(skins);
        if (const std::optional<Json> camera = json.find("camera")) content.camera = camera->index_into(cameras);
        if (const std::optional<Json> lit = json.find_extension(lights_extension))
            content.light = lit->at("light").natural();
        if (const std::optional<Json> list = json.find("children")) children[i] = list->indices_into(items);
    });
    return all;
}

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

std::vector<uint32_t> all_roots(std::span<const uint32_t> parents) {
    std::vector<uint32_t> roots;
    for (uint32_t node = 0; node < parents.size(); ++node) {
        if (parents[node] == none) roots.push_back(node);
    }
    return roots;
}

std::vector<uint32_t> read_roots(const Json& scene, const Collection& items, std::span<const uint32_t> parents) {
    const std::optional<Json> list = scene.find("nodes");
    if (!list) return {};

    std::vector<uint32_t> roots = list->indices_into(items);
    std::vector<bool> listed(parents.size());
    for (const uint32_t root : roots) {
        if (parents[root] != none) list->refuse("nodes[" + std::to_string(root) + "] has a parent, so it is no root");
        if (listed[root]) list->refuse("nodes[" + std::to_string(root) + "] is listed twice");
        listed[root] = true;
    }
    return roots;
}

/// For each node, its place in a depth-first walk from the roots, or `none`.
std::vector<uint32_t> number_depth_first(std::span<const uint32_t> roots, const Children& children) {
    std::vector<uint32_t> numbers(children.size(), none);
    std::vector<uint32_t> pending(roots.rbegin(), roots.rend());
    for (uint32_t next = 0; !pending.empty(); ++next) {
        const uint32_t node = pending.back();
        pending.pop_back();
        numbers[node] = next;
        pending.insert(pending.end(), children[node].rbegin(), children[node].rend());
    }
    return numbers;
}

/// The roots of the trees outside the scene that hold joints of its skins. The nodes are still in the file's order.
std::vector<uint32_t> outside_skeletons(const Document& document, const Hierarchy& hierarchy,
                                        std::span<const uint32_t> parents) {
    const Collection skins = document.collection("skins");
    if (skins.size() == 0) return {};
    std::vector<bool> skin_seen(skins.size());
    std::vector<bool> climbed(parents.size());
    const auto is_outside = [&](uint32_t node) { return hierarchy.node_from_file[node] == none; };
    std::vector<uint32_t> roots;
    for (const NodeContent& content : hierarchy.contents) {
        if (content.skin == none || is_outside(content.file_node) || skin_seen[content.skin]) continue;
        skin_seen[content.skin] = true;
        for (const uint32_t joint : skins.parse(content.skin).at("joints").indices_into(document.collection("nodes"))) {
            for (uint32_t node = joint; node != none && is_outside(node) && !climbed[node]; node = parents[node]) {
                climbed[node] = true;
                if (parents[node] == none) roots.push_back(node);
            }
        }
    }
    return roots;
}

/// Numbers the nodes under `roots`, and then those that their skins need, which lose what they carry.
void choose_nodes(const Document& document, std::vector<uint32_t> roots, const Children& children,
                  std::span<const uint32_t> parents, Hierarchy& hierarchy) {
    hierarchy.node_from_file = number_depth_first(roots, children);
    const std::vector<uint32_t> skeletons = outside_skeletons(document, hierarchy, parents);
    if (skeletons.empty()) return;
    for (NodeContent& content : hierarchy.contents) {
        if (hierarchy.node_from_file[content.file_node] == none) content = {.file_node = content.file_node};
    }
    roots.append_range(skeletons);
    hierarchy.node_from_file = number_depth_first(roots, children);
}

/// Moves each node to the place that `node_from_file` gives it, and drops those that have none. It works in place, as
/// the nodes are the bulk of a large scene and are often in order already.
void reorder(Hierarchy& hierarchy) {
    std::vector<Node>& nodes = hierarchy.nodes;
    std::vector<NodeContent>& contents = hierarchy.contents;
    const auto place_of = [&](size_t i) { return hierarchy.node_from_file[contents[i].file_node]; };
    for (size_t i = 0; i < nodes.size(); ++i) {
        for (uint32_t place = place_of(i); place != none && place != i; place = place_of(i)) {
            std::swap(nodes[i], nodes[place]);
            std::swap(contents[i], contents[place]);
        }
    }
    const size_t kept = nodes.size() - std::ranges::count(hierarchy.node_from_file, none);
    nodes.resize(kept);
    contents.resize(kept);
}

bool fits_in_floats(const Affine& transform) {
    const glm::dvec3 max(std::numeric_limits<float>::max());
    for (glm::length_t i = 0; i < 4; ++i) {
        if (!glm::all(glm::lessThanEqual(glm::abs(transform[i]), max))) return false;
    }
    return true;
}

/// JSON has only finite numbers, but they and their products can be infinite by the time that they reach a GPU.
/// Checks the trees whose roots are from `begin` up to `end`.
void refuse_overflow(const Hierarchy& hierarchy, size_t begin, size_t end, const Collection& items) {
    struct Ancestor {
        size_t node;
        Affine world_from_node;
    };
    const std::vector<Node>& nodes = hierarchy.nodes;
    while (begin < end && nodes[begin].parent != none) ++begin;
    if (begin == end) return;
    while (end < nodes.size() && nodes[end].parent != none) ++end;

    std::vector<Ancestor> ancestors;
    for (size_t i = begin; i < end; ++i) {
        while (!ancestors.empty() && ancestors.back().node != nodes[i].parent) ancestors.pop_back();
        Affine world_from_node = parent_from(nodes[i]);
        if (!ancestors.empty()) world_from_node = compose(ancestors.back().world_from_node, world_from_node);
        if (!fits_in_floats(world_from_node))
            items.refuse(hierarchy.contents[i].file_node, "its transform to the world is not finite as floats");
        ancestors.push_back({i, world_from_node});
    }
}

}  // namespace

std::optional<Json> find_instancing(const Json& node) {
    return node.find_extension("EXT_mesh_gpu_instancing");
}

Hierarchy read_hierarchy(const Document& document, const std::optional<Json>& scene) {
    const Collection items = document.collection("nodes");
    Children children;
    Hierarchy hierarchy = read_nodes(document, children);
    const std::vector<uint32_t> parents = find_parents(children, items);
    refuse_cycles(parents, items);

    choose_nodes(document, scene ? read_roots(*scene, items, parents) : all_roots(parents), children, parents,
                 hierarchy);
    for (size_t node = 0; node < parents.size(); ++node) {
        if (parents[node] != none) hierarchy.nodes[node].parent = hierarchy.node_from_file[parents[node]];
    }
    reorder(hierarchy);
    parallel_for_ranges(hierarchy.nodes.size(),
                        [&](size_t begin, size_t end) { refuse_overflow(hierarchy, begin, end, items); });
    return hierarchy;
}

}  // namespace cullis::scene::gltf
