#include "gltf/sharing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <string_view>
#include <utility>

#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

template <typename Item>
std::string_view bytes_of(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

size_t mix(size_t hash, size_t value) {
    constexpr size_t golden_ratio = 0x9E3779B97F4A7C15;  // 2^64 over it: multiples of that spread most evenly.
    return std::rotl((hash ^ value) * golden_ratio, 32);
}

/// Needs none of the mesh's data.
size_t hash_outline(const FileMesh& mesh) {
    size_t hash = mesh.primitives.size();
    for (const FilePrimitive& primitive : mesh.primitives)
        hash = mix(mix(hash, primitive.triangle_count()), primitive.material);
    return hash;
}

/// All that a primitive holds but its material.
std::array<std::string_view, 6> arrays_of(const Primitive& primitive) {
    const Deformation& deformation = primitive.deformation;
    return {bytes_of(primitive.vertices), bytes_of(primitive.texturing),    bytes_of(primitive.indices),
            bytes_of(deformation.starts), bytes_of(deformation.influences), bytes_of(deformation.displacements)};
}

/// Decoded data is hashed, not accessors: thousands of those may span one array, of which each mesh uses a little.
size_t hash_content(const FileMesh& mesh) {
    size_t hash = 0;
    for (const FilePrimitive& source : mesh.primitives) {
        const Primitive primitive = source.decode();
        for (const std::string_view bytes : arrays_of(primitive))
            hash = mix(hash, std::hash<std::string_view>()(bytes));
    }
    return hash;
}

bool identical(const FilePrimitive& first, const FilePrimitive& second) {
    if (first == second) return true;
    const Primitive a = first.decode();
    const Primitive b = second.decode();
    return a.material == b.material && arrays_of(a) == arrays_of(b);
}

/// For each hash, the index of the first that equals it.
std::vector<uint32_t> first_equals(std::span<const size_t> hashes) {
    // Open addressing, at most half full. The standard map would spend several times as long on allocating.
    std::vector<uint32_t> table(std::bit_ceil(2 * hashes.size()), none);
    const size_t mask = table.size() - 1;
    std::vector<uint32_t> firsts(hashes.size());
    for (uint32_t i = 0; i < hashes.size(); ++i) {
        size_t entry = hashes[i] & mask;
        while (table[entry] != none && hashes[table[entry]] != hashes[i]) entry = (entry + 1) & mask;
        if (table[entry] == none) table[entry] = i;
        firsts[i] = table[entry];
    }
    return firsts;
}

/// For each mesh, the first that is identical to it. A collision of hashes can only cost a sharing.
std::vector<uint32_t> find_originals(std::span<const FileMesh> meshes) {
    std::vector<size_t> hashes(meshes.size());
    std::ranges::transform(meshes, hashes.begin(), hash_outline);

    // Large meshes seldom have the same outline, and so are spared a decoding.
    std::vector<bool> has_likeness(meshes.size());
    for (uint32_t i = 0; const uint32_t first : first_equals(hashes)) {
        if (first != i) has_likeness[first] = has_likeness[i] = true;
        ++i;
    }
    parallel_for(meshes.size(), [&](size_t i) {
        if (has_likeness[i]) hashes[i] = mix(hashes[i], hash_content(meshes[i]));
    });

    std::vector<uint32_t> originals = first_equals(hashes);
    parallel_for(meshes.size(), [&](size_t i) {
        if (!std::ranges::equal(meshes[originals[i]].primitives, meshes[i].primitives, identical))
            originals[i] = static_cast<uint32_t>(i);
    });
    return originals;
}

}  // namespace

void share_identical_meshes(std::vector<FileMesh>& meshes, Scene& scene) {
    const std::vector<uint32_t> originals = find_originals(meshes);
    std::vector<FileMesh> kept;
    kept.reserve(meshes.size());
    std::vector<uint32_t> places(meshes.size());
    std::vector<uint32_t> names(meshes.size(), none);
    for (uint32_t i = 0; i < meshes.size(); ++i) {
        if (originals[i] == i) {
            places[i] = static_cast<uint32_t>(kept.size());
            kept.push_back(std::move(meshes[i]));
            continue;
        }
        places[i] = places[originals[i]];
        if (meshes[i].name == kept[places[i]].name) continue;
        names[i] = static_cast<uint32_t>(scene.mesh_names.size());
        scene.mesh_names.push_back(std::move(meshes[i].name));
    }
    meshes = std::move(kept);

    parallel_for_ranges(scene.instances.size(), [&](size_t begin, size_t end) {
        for (Instance& instance : std::span(scene.instances).subspan(begin, end - begin)) {
            instance.mesh_name = names[instance.mesh];
            instance.mesh = places[instance.mesh];
        }
    });
}

}  // namespace cullis::scene::gltf
