#include "gltf/skins.hpp"

#include <span>

#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

Skin read_skin(const Json& json, const Collection& nodes, const Accessors& accessors,
               std::span<const uint32_t> node_from_file) {
    Skin skin;
    for (const uint32_t node : json.at("joints").indices_into(nodes)) skin.joints.push_back({node_from_file[node]});
    if (skin.joints.empty()) json.refuse("has no joints");

    const std::optional<Json> index = json.find("inverseBindMatrices");
    if (!index) return skin;
    const Accessor& accessor = accessors.at(*index, Shape::mat4);
    if (accessor.count < skin.joints.size()) index->refuse("there must be a matrix for each joint");
    const Elements matrices(accessor);
    for (size_t i = 0; i < skin.joints.size(); ++i) skin.joints[i].node_from_mesh = glm::mat4x3(matrices.matrix(i));
    return skin;
}

}  // namespace

std::vector<Skin> read_skins(const Document& document, const Accessors& accessors, Hierarchy& hierarchy) {
    const Collection items = document.collection("skins");
    if (items.size() == 0) return {};
    std::vector<uint32_t> used;
    std::vector<uint32_t> places(items.size(), none);
    for (NodeContent& node : hierarchy.contents) {
        if (node.skin == none) continue;
        if (places[node.skin] == none) {
            places[node.skin] = static_cast<uint32_t>(used.size());
            used.push_back(node.skin);
        }
        node.skin = places[node.skin];
    }
    const Collection nodes = document.collection("nodes");
    std::vector<Skin> skins(used.size());
    parallel_for(used.size(), [&](size_t i) {
        skins[i] = read_skin(items.parse(used[i]), nodes, accessors, hierarchy.node_from_file);
    });
    return skins;
}

}  // namespace cullis::scene::gltf
