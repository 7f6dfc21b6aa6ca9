#include "gltf/morphs.hpp"

#include <algorithm>
#include <cmath>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {

void read_weights(const Json& owner, std::span<float> weights) {
    if (weights.empty()) return;
    const std::vector<Json> items = owner.items_of("weights");
    for (size_t i = 0; i < std::min(items.size(), weights.size()); ++i) {
        weights[i] = static_cast<float>(items[i].number());
        if (!std::isfinite(weights[i])) items[i].refuse("is not finite as a float");
    }
}

std::vector<Morph> read_morphs(const Document& document, std::span<const NodeContent> nodes,
                               std::span<const Instance> instances, std::span<const FileMesh> meshes) {
    if (std::ranges::all_of(meshes, [](const FileMesh& mesh) { return mesh.weights.empty(); })) return {};
    const Collection items = document.collection("nodes");
    std::vector<Morph> morphs;
    size_t total = 0;
    for (const Instance& instance : instances) {
        const std::vector<float>& defaults = meshes[instance.mesh].weights;
        if (defaults.empty() || (!morphs.empty() && morphs.back().node == instance.node)) continue;
        const uint32_t file_node = nodes[instance.node].file_node;
        total += defaults.size();
        if (total > max_morph_weights) items.refuse(file_node, past_limit(max_morph_weights, "morph weights"));
        read_weights(items.parse(file_node), morphs.emplace_back(instance.node, defaults).weights);
    }
    return morphs;
}

}  // namespace cullis::scene::gltf
