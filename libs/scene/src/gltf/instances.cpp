#include "gltf/instances.hpp"

#include "gltf/limits.hpp"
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

/// Lists the meshes that the nodes use, and returns for each of the file's meshes its place in that list.
std::vector<uint32_t> number_meshes(size_t mesh_count, std::span<const NodeContent> nodes,
                                    std::vector<uint32_t>& file_meshes) {
    std::vector<uint32_t> mesh_from_file(mesh_count, none);
    for (const NodeContent& node : nodes) {
        if (node.mesh != none) mesh_from_file[node.mesh] = 0;
    }
    for (uint32_t mesh = 0; mesh < mesh_count; ++mesh) {
        if (mesh_from_file[mesh] == none) continue;
        mesh_from_file[mesh] = static_cast<uint32_t>(file_meshes.size());
        file_meshes.push_back(mesh);
    }
    return mesh_from_file;
}

}  // namespace

Placements read_placements(const Document& document, const Accessors& accessors, std::span<const NodeContent> nodes) {
    const Collection items = document.collection("nodes");
    std::vector<Copies> instancing;
    size_t total = 0;
    for (const NodeContent& node : nodes) {
        if (node.mesh == none) continue;
        if (node.instanced) instancing.push_back(read_copies(items.parse(node.file_node), accessors, total));
        total += node.instanced ? instancing.back().count : 1;
        if (total > max_instances)
            items.refuse(node.file_node,
                         "takes the scene past the limit of " + std::to_string(max_instances) + " instances");
    }

    Placements placements;
    const std::vector<uint32_t> mesh_from_file =
        number_meshes(document.collection("meshes").size(), nodes, placements.file_meshes);
    std::vector<Instance>& instances = placements.instances;
    instances.reserve(total);
    auto copies = instancing.cbegin();
    for (uint32_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].mesh == none) continue;
        const size_t count = nodes[i].instanced ? (copies++)->count : 1;
        instances.insert(instances.end(), count, {.node = i, .mesh = mesh_from_file[nodes[i].mesh]});
    }
    parallel_for(instancing.size(), [&](size_t i) { place_copies(instancing[i], instances); });
    return placements;
}

}  // namespace cullis::scene::gltf
