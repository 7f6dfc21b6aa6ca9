#include "meshes.hpp"

#include <functional>
#include <glm/geometric.hpp>

namespace cullis::testing {
namespace {

using scene::Primitive;

/// A grid of squares, whose points from -1 to 1 in x and y are put where `place` says.
void add_sheet(Primitive& primitive, uint32_t squares, const std::function<glm::vec3(glm::vec2)>& place) {
    const uint32_t row = squares + 1;
    for (uint32_t y = 0; y < row; ++y) {
        for (uint32_t x = 0; x < row; ++x) {
            const auto here = static_cast<uint32_t>(primitive.vertices.size());
            primitive.vertices.push_back({place(glm::vec2(x, y) * 2.0F / static_cast<float>(squares) - 1.0F)});
            if (x < squares && y < squares)
                primitive.indices.append_range(
                    std::array{here, here + 1, here + row + 1, here, here + row + 1, here + row});
        }
    }
}

void add_box(Primitive& primitive, uint32_t squares, const std::function<glm::vec3(glm::vec3)>& bend) {
    for (int face = 0; face < 6; ++face) {
        add_sheet(primitive, squares, [&](glm::vec2 flat) {
            const float side = face < 3 ? 1 : -1;
            glm::vec3 point;
            point[face % 3] = side;
            point[(face + 1) % 3] = flat.x * side;
            point[(face + 2) % 3] = flat.y;
            return bend(point);
        });
    }
}

/// A triangle's third corner is within `thickness` of its second.
void add_heap(Primitive& primitive, Random& random, double thickness) {
    const double length = random.magnitude(0.02, 1);
    for (uint32_t left = 1 + random.below(200); left > 0; --left) {
        const glm::dvec3 first = random_point(random);
        const glm::dvec3 second = first + length * random_point(random);
        for (const glm::dvec3& corner : {first, second, second + length * thickness * random_point(random)}) {
            primitive.indices.push_back(static_cast<uint32_t>(primitive.vertices.size()));
            primitive.vertices.push_back({corner});
        }
    }
}

Primitive random_shape(Random& random) {
    Primitive primitive;
    const uint32_t squares = random.one_of({1U, 1U, 3U, 9U});
    const glm::vec3 waves = 9.0 * random_point(random);
    const auto lumpy = [&](glm::vec3 point) {
        return glm::normalize(point) * (1 + std::sin(glm::dot(point, waves)) / 5);
    };
    switch (random.below(7)) {
        case 0:
        case 1:
            add_sheet(primitive, 2 * squares - 1, [](glm::vec2 flat) { return glm::vec3(flat, 0); });
            break;
        case 2:
        case 3:
            add_box(primitive, squares, std::identity());
            break;
        case 4:
            add_box(primitive, squares, lumpy);
            break;
        case 5:
            add_heap(primitive, random, 1);
            break;
        default:
            add_heap(primitive, random, random.one_of({0.0, 1e-6, 1e-3, 0.03}));
    }
    return primitive;
}

/// One morph target that pulls vertices out of their bounds, and a joint at each end.
void add_deformation(Primitive& primitive, const RandomMesh& mesh, Random& random) {
    auto& [starts, influences, displacements] = primitive.deformation;
    const glm::vec3 pull = 2 * mesh.radius * random_point(random);
    starts.emplace_back();
    for (const scene::Vertex& vertex : primitive.vertices) {
        const float share = glm::clamp(vertex.position.y / 2 + 0.5F, 0.0F, 1.0F);
        influences.append_range(std::array<scene::Influence, 2>{{{0, 1 - share}, {1, share}}});
        displacements.push_back({.target = 0, .position = pull * vertex.position.x});
        starts.push_back({static_cast<uint32_t>(influences.size()), static_cast<uint32_t>(displacements.size())});
    }
}

}  // namespace

RandomMesh random_mesh(Random& random, uint32_t material_count) {
    RandomMesh mesh{.radius = random.one_in(4) ? random.magnitude(1e-6, 1e6) : 1};
    // CAD tools leave parts far from their own origins.
    if (random.one_in(5)) mesh.centre = glm::dvec3(mesh.radius * random.magnitude(1, 1e4)) * glm::dvec3(1, -0.3, 0.6);
    const bool deforms = random.one_in(5);

    std::vector<Primitive> primitives(random.one_in(20) ? 0 : random.one_of({1, 1, 1, 3}));
    for (Primitive& primitive : primitives) {
        primitive = random_shape(random);
        primitive.material = random.below(material_count);
        if (deforms) add_deformation(primitive, mesh, random);
        // Alpha varies over the mesh, which gives a masked material its holes.
        const bool has_alpha = random.one_in(2);
        for (scene::Vertex& vertex : primitive.vertices) {
            if (has_alpha) primitive.texturing.push_back({.colour = {1, 1, 1, random.between(0.2, 1)}});
            vertex.position = mesh.centre + mesh.radius * glm::dvec3(vertex.position);
        }
    }
    mesh.cooked = scene::cook(primitives);
    return mesh;
}

}  // namespace cullis::testing
