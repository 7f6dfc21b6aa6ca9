#include "gltf/instances.hpp"

#include <algorithm>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"
#include "transform.hpp"

namespace cullis::scene::gltf {
namespace {

/// The copies that one node makes of its mesh. Each accessor is optional.
struct Copies {
    size_t first_instance = 0;
    size_t count = 1;
    const Accessor* translations = nullptr;
    const Accessor* rotations = nullptr;
    const Accessor* scales = nullptr;
};

Copies read_copies(const Json& node, const Accessors& accessors, size_t first_instance) {
    Copies copies{.first_instance = first_instance};
    const std::optional<Json> extension = find_instancing(node);
    if (!extension) return copies;
    const Json attributes = extension->at("attributes");
    for (bool first = true; const auto& [name, index] : attributes.members()) {
        const size_t count = accessors.at(index, std::nullopt).count;
        if (!first && count != copies.count) attributes.refuse("all must have the same count");
        first = false;
        copies.count = count;
        if (name == "TRANSLATION") copies.translations = &accessors.at(index, Shape::vec3);
        if (name == "ROTATION") copies.rotations = &accessors.at(index, Shape::vec4);
        if (name == "SCALE") copies.scales = &accessors.at(index, Shape::vec3);
    }
    return copies;
}

void place_copies(const Copies& copies, std::span<Instance> instances) {
    const std::optional<Elements> translations = elements_if_any(copies.translations);
    const std::optional<Elements> rotations = elements_if_any(copies.rotations);
    const std::optional<Elements> scales = elements_if_any(copies.scales);
    parallel_for_ranges(copies.count, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            Trs trs;
            if (translations) trs.translation = translations->finite(i);
            if (rotations) trs.rotation = as_quaternion(unit_rotation(rotations->finite(i)));
            if (scales) trs.scale = scales->finite(i);
            instances[copies.first_instance + i].node_from_mesh = trs.matrix();
        }
    });
}

/// Each of the file's meshes has two: without a skin, and with one.
size_t key_of(const NodeContent& node) {
    return size_t{2} * node.mesh + (node.skin == none ? 0 : 1);
}

/// Lists the uses that the nodes make of meshes, and returns for each key its place in that list.
std::vector<uint32_t> number_meshes(size_t mesh_count, std::span<const NodeContent> nodes, std::span<const Skin> skins,
                                    std::vector<MeshUse>& uses) {
    std::vector<uint32_t> joint_counts(2 * mesh_count, none);
    for (const NodeContent& node : nodes) {
        if (node.mesh == none) continue;
        const auto joints = static_cast<uint32_t>(node.skin == none ? 0 : skins[node.skin].joints.size());
        joint_counts[key_of(node)] = std::min(joint_counts[key_of(node)], joints);
    }
    std::vector<uint32_t> places(joint_counts.size(), none);
    for (size_t key = 0; key < places.size(); ++key) {
        if (joint_counts[key] == none) continue;
        places[key] = static_cast<uint32_t>(uses.size());
        uses.push_back({.mesh = static_cast<uint32_t>(key / 2), .joint_count = joint_counts[key]});
    }
    return places;
}

}  // namespace

Placements read_placements(const Document& document, const Accessors& accessors, std::span<const NodeContent> nodes,
                           std::span<const Skin> skins) {
    const Collection items = document.collection("nodes");
    std::vector<Copies> instancing;
    size_t total = 0;
    for (const NodeContent& node : nodes) {
        if (node.mesh == none) continue;
        if (node.instanced) instancing.push_back(read_copies(items.parse(node.file_node), accessors, total));
        total += node.instanced ? instancing.back().count : 1;
        if (total > max_instances) items.refuse(node.file_node, past_limit(max_instances, "instances"));
    }

    Placements placements;
    const std::vector<uint32_t> places =
        number_meshes(document.collection("meshes").size(), nodes, skins, placements.meshes);
    std::vector<Instance>& instances = placements.instances;
    instances.reserve(total);
    auto copies = instancing.cbegin();
    for (uint32_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].mesh == none) continue;
        const size_t count = nodes[i].instanced ? (copies++)->count : 1;
        instances.insert(instances.end(), count, {.node = i, .mesh = places[key_of(nodes[i])], .skin = nodes[i].skin});
    }
    parallel_for(instancing.size(), [&](size_t i) { place_copies(instancing[i], instances); });
    return placements;
}

}  // namespace cullis::scene::gltf
