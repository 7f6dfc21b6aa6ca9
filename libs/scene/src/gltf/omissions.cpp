#include "gltf/omissions.hpp"

namespace cullis::scene::gltf {
namespace {

std::string describe_primitives(size_t lines, size_t points) {
    std::string counts = lines ? std::to_string(lines) + " line" : "";
    if (points) counts += (lines ? " and " : "") + std::to_string(points) + " point";
    return "left out " + counts + (lines + points == 1 ? " primitive" : " primitives");
}

std::string describe_cameras(size_t count) {
    return "left out " + std::to_string(count) + (count == 1 ? " camera" : " cameras") +
           " whose field of view, height or far distance is missing or out of range";
}

}  // namespace

void Omissions::include(const Omissions& other) {
    lines += other.lines;
    points += other.points;
    cameras += other.cameras;
    basis_textures |= other.basis_textures;
    other_image_formats |= other.other_image_formats;
    third_uv_sets |= other.third_uv_sets;
}

std::string Omissions::describe() const {
    std::string line;
    const auto add = [&](const std::string& clause) { line += (line.empty() ? "" : "; ") + clause; };
    if (lines + points > 0) add(describe_primitives(lines, points));
    if (cameras > 0) add(describe_cameras(cameras));
    if (basis_textures) {
        add("used material factors in place of Basis textures (KHR_texture_basisu), which Cullis cannot decode and "
            "which have no fallback image");
    }
    if (other_image_formats) add("used material factors in place of textures with no PNG, JPEG or WebP");
    if (third_uv_sets) add("ignored textures on a material's third UV set");
    return line;
}

}  // namespace cullis::scene::gltf
