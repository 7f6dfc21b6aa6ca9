#include "gltf/omissions.hpp"

#include <vector>

namespace cullis::scene::gltf {
namespace {

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items) {
    std::string list = items.front();
    for (size_t i = 1; i < items.size(); ++i) list += (i + 1 < items.size() ? ", " : " and ") + items[i];
    return list;
}

std::string describe_left_out(const Omissions& omissions) {
    std::vector<std::string> counts;
    if (omissions.blended) counts.push_back(std::to_string(omissions.blended) + " blended");
    if (omissions.lines) counts.push_back(std::to_string(omissions.lines) + " line");
    if (omissions.points) counts.push_back(std::to_string(omissions.points) + " point");
    if (counts.empty()) return {};
    const bool single = omissions.blended + omissions.lines + omissions.points == 1;
    return "left out " + listed(counts) + (single ? " primitive" : " primitives");
}

std::string describe_ignored(const Omissions& omissions) {
    std::vector<std::string> features;
    if (omissions.other_image_formats) features.emplace_back("textures with no PNG or JPEG");
    if (omissions.higher_uv_sets) features.emplace_back("textures on UV sets above 1");
    if (omissions.texture_transforms) features.emplace_back("texture transforms");
    if (omissions.extension_textures) features.emplace_back("textures of material extensions");
    if (omissions.vertex_colours) features.emplace_back("vertex colours");
    if (omissions.skins) features.emplace_back("skins");
    if (omissions.morph_targets) features.emplace_back("morph targets");
    return features.empty() ? "" : "ignored " + listed(features);
}

}  // namespace

void Omissions::include(const Omissions& other) {
    blended += other.blended;
    lines += other.lines;
    points += other.points;
    other_image_formats |= other.other_image_formats;
    higher_uv_sets |= other.higher_uv_sets;
    texture_transforms |= other.texture_transforms;
    extension_textures |= other.extension_textures;
    vertex_colours |= other.vertex_colours;
    skins |= other.skins;
    morph_targets |= other.morph_targets;
}

std::string Omissions::describe() const {
    const std::string left_out = describe_left_out(*this);
    const std::string ignored = describe_ignored(*this);
    return left_out + (left_out.empty() || ignored.empty() ? "" : "; ") + ignored;
}

}  // namespace cullis::scene::gltf
