#include "cook.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "join.hpp"
#include "meshlets.hpp"
#include "parallel.hpp"
#include "validate.hpp"

namespace cullis::scene {
namespace {

/// The most triangles that one core cuts into meshlets at a time. A chunk's last meshlet is only partly full, which at
/// this size wastes under 1%; and a chunk fits in a core's cache and takes about 10 ms.
constexpr size_t chunk_max_triangles = 16384;

/// A triangle of a primitive, and where it lies.
struct Site {
    glm::vec3 centre;
    uint32_t triangle;
};

std::vector<Site> sites_of(const Primitive& primitive) {
    std::vector<Site> sites = large_vector<Site>(primitive.indices.size() / 3);
    parallel_for_ranges(sites.size(), [&](size_t begin, size_t end) {
        for (size_t triangle = begin; triangle < end; ++triangle) {
            Box box;
            for (const uint32_t index : std::span(primitive.indices).subspan(3 * triangle, 3))
                box.include(primitive.vertices[index].position);
            sites[triangle] = {box.centre(), static_cast<uint32_t>(triangle)};
        }
    });
    return sites;
}

/// Reorders the sites so that the two halves lie on either side of a plane across their longest axis.
void bisect(std::span<Site> sites) {
    Box box;
    for (const Site& site : sites) box.include(site.centre);
    const glm::vec3 extent = box.half_extent();
    glm::length_t axis = extent.y > extent.x ? 1 : 0;
    if (extent.z > extent[axis]) axis = 2;
    std::ranges::nth_element(sites, sites.begin() + std::ssize(sites) / 2, {},
                             [axis](const Site& site) { return std::pair(site.centre[axis], site.triangle); });
}

/// Halves the sites, level by level, until each part is a chunk. Only the sites decide the result, never the cores.
std::vector<std::span<Site>> split_into_chunks(std::span<Site> sites) {
    std::vector<std::span<Site>> parts{sites};
    while (parts.back().size() > chunk_max_triangles) {  // The last part is always a largest one.
        std::vector<std::span<Site>> halves(2 * parts.size());
        parallel_for(parts.size(), [&](size_t i) {
            bisect(parts[i]);
            halves[2 * i] = parts[i].first(parts[i].size() / 2);
            halves[2 * i + 1] = parts[i].subspan(parts[i].size() / 2);
        });
        parts = std::move(halves);
    }
    return parts;
}

Mesh cook_chunk(const Primitive& primitive, std::span<Site> sites) {
    // Bisection leaves an order that differs between standard libraries, and the meshlets would follow it.
    std::ranges::sort(sites, {}, &Site::triangle);
    std::vector<uint32_t> corners(3 * sites.size());
    for (size_t i = 0; i < sites.size(); ++i)
        std::copy_n(&primitive.indices[size_t{3} * sites[i].triangle], 3, &corners[3 * i]);
    return build_meshlets(primitive, std::move(corners));
}

std::vector<Mesh> cook_chunks(const Primitive& primitive, const OnCooked& on_cooked) {
    if (primitive.indices.empty()) return {};
    std::vector<Site> sites = sites_of(primitive);
    const std::vector<std::span<Site>> chunks = split_into_chunks(sites);
    std::vector<Mesh> parts(chunks.size());
    parallel_for(chunks.size(), [&](size_t i) {
        parts[i] = cook_chunk(primitive, chunks[i]);
        if (on_cooked) on_cooked(chunks[i].size());
    });
    return parts;
}

}  // namespace

Mesh cook(std::span<const Primitive> primitives, const OnCooked& on_cooked) {
    std::vector<Mesh> parts(primitives.size());
    parallel_for(primitives.size(), [&](size_t i) {
        validate(primitives[i], i);
        parts[i] = join(cook_chunks(primitives[i], on_cooked));
    });
    Mesh mesh = join(std::move(parts));
    if (mesh.joint_count == 0 && mesh.target_count == 0) mesh.deformation = {};
    return mesh;
}

Mesh cook(std::span<const Primitive> primitives) {
    return cook(primitives, {});
}

}  // namespace cullis::scene
