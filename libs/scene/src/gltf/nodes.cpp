#include "gltf/nodes.hpp"

#include <algorithm>
#include <array>
#include <glm/vector_relational.hpp>
#include <limits>
#include <utility>

#include "gltf/forest.hpp"
#include "parallel.hpp"
#include "transform.hpp"

namespace cullis::scene::gltf {
namespace {

Affine read_matrix(const Json& json) {
    std::array<double, 16> m{};
    json.read_numbers(m);
    return {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]};
}

std::variant<Trs, Affine> read_transform(const Json& node) {
    if (const std::optional<Json> matrix = node.find("matrix")) return read_matrix(*matrix);
    return Trs{.translation = node.vector_or("translation", glm::dvec3(0)),
               .rotation = as_quaternion(unit_rotation(node.vector_or("rotation", glm::dvec4(0, 0, 0, 1)))),
               .scale = node.vector_or("scale", glm::dvec3(1))};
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
void choose_nodes(const Document& document, std::vector<uint32_t> roots, const Forest& forest, Hierarchy& hierarchy) {
    hierarchy.node_from_file = forest.number_depth_first(roots);
    const std::vector<uint32_t> skeletons = outside_skeletons(document, hierarchy, forest.parents());
    if (skeletons.empty()) return;
    for (NodeContent& content : hierarchy.contents) {
        if (hierarchy.node_from_file[content.file_node] == none) content = {.file_node = content.file_node};
    }
    roots.append_range(skeletons);
    hierarchy.node_from_file = forest.number_depth_first(roots);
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
    const Forest forest(std::move(children), items);
    choose_nodes(document, scene ? forest.roots_of(*scene) : forest.roots(), forest, hierarchy);

    const std::span<const uint32_t> parents = forest.parents();
    for (size_t node = 0; node < parents.size(); ++node) {
        if (parents[node] != none) hierarchy.nodes[node].parent = hierarchy.node_from_file[parents[node]];
    }
    reorder(hierarchy);
    parallel_for_ranges(hierarchy.nodes.size(),
                        [&](size_t begin, size_t end) { refuse_overflow(hierarchy, begin, end, items); });
    return hierarchy;
}

}  // namespace cullis::scene::gltf
