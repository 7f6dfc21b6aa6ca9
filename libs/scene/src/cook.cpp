#include "cook.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cullis/error.hpp"
#include "finite.hpp"
#include "meshlets.hpp"
#include "parallel.hpp"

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

void validate(const Primitive& primitive, size_t number) {
    const auto refuse = [&](const std::string& fault) {
        throw Error(Error::Kind::input, "primitive " + std::to_string(number) + ": " + fault);
    };
    if (primitive.indices.size() % 3 != 0) refuse("the number of indices is not a multiple of 3");
    if (primitive.indices.size() > UINT32_MAX) refuse("there are more than 2^32 indices");
    if (!primitive.texturing.empty() && primitive.texturing.size() != primitive.vertices.size())
        refuse("there must be texturing for every vertex or for none");
    parallel_for_ranges(primitive.indices.size(), [&](size_t begin, size_t end) {
        for (const uint32_t index : std::span(primitive.indices).subspan(begin, end - begin)) {
            if (index >= primitive.vertices.size()) refuse("index " + std::to_string(index) + " is out of range");
        }
    });
    parallel_for_ranges(primitive.vertices.size(), [&](size_t begin, size_t end) {
        for (const Vertex& vertex : std::span(primitive.vertices).subspan(begin, end - begin)) {
            if (!is_finite(vertex.position)) refuse("a position is not finite");
        }
    });
}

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
    std::vector<Vertex> corners;
    std::vector<Texturing> texturing;
    const bool textured = !primitive.texturing.empty();
    corners.reserve(3 * sites.size());
    if (textured) texturing.reserve(3 * sites.size());
    for (const Site& site : sites) {
        for (const uint32_t index : std::span(primitive.indices).subspan(size_t{3} * site.triangle, 3)) {
            corners.push_back(primitive.vertices[index]);
            if (textured) texturing.push_back(primitive.texturing[index]);
        }
    }
    return build_meshlets(corners, texturing, primitive.material);
}

/// Where a part's items start in the whole mesh.
struct Offsets {
    size_t vertex = 0;
    size_t triangle = 0;
    size_t meshlet = 0;
};

void copy_part(const Mesh& part, const Offsets& start, Mesh& whole) {
    std::ranges::copy(part.vertices, whole.vertices.data() + start.vertex);
    if (!part.texturing.empty()) std::ranges::copy(part.texturing, whole.texturing.data() + start.vertex);
    std::ranges::copy(part.triangles, whole.triangles.data() + start.triangle);
    std::ranges::transform(part.meshlets, whole.meshlets.data() + start.meshlet, [&](Meshlet meshlet) {
        meshlet.first_vertex += static_cast<uint32_t>(start.vertex);
        meshlet.first_triangle += static_cast<uint32_t>(start.triangle);
        return meshlet;
    });
}

Mesh join(std::vector<Mesh> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    std::vector<Offsets> starts;
    Offsets end;
    Box bounds;
    for (const Mesh& part : parts) {
        starts.push_back(end);
        end.vertex += part.vertices.size();
        end.triangle += part.triangles.size();
        end.meshlet += part.meshlets.size();
        bounds.include(part.bounds);
    }
    if (std::max(end.vertex, end.triangle) > UINT32_MAX)
        throw Error(Error::Kind::input, "a mesh has more than 2^32 vertices or triangles");

    const bool textured = std::ranges::any_of(parts, [](const Mesh& part) { return !part.texturing.empty(); });
    Mesh whole{.vertices = large_vector<Vertex>(end.vertex),
               .triangles = large_vector<Triangle>(end.triangle),
               .meshlets = large_vector<Meshlet>(end.meshlet),
               .bounds = bounds,
               .texturing = large_vector<Texturing>(textured ? end.vertex : 0)};
    parallel_for(parts.size(), [&](size_t i) { copy_part(std::exchange(parts[i], {}), starts[i], whole); });
    return whole;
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
    return join(std::move(parts));
}

Mesh cook(std::span<const Primitive> primitives) {
    return cook(primitives, {});
}

}  // namespace cullis::scene
