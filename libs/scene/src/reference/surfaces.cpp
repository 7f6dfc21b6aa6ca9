#include "reference/surfaces.hpp"

#include <cmath>
#include <numbers>

namespace cullis::scene::reference {
namespace {

/// A whole turn gives exactly what no turn does, so that seams close.
glm::vec3 about_y(double turns) {
    const double angle_rad = 2 * std::numbers::pi * (turns - std::floor(turns));
    return {std::sin(angle_rad), 0, std::cos(angle_rad)};
}

}  // namespace

Primitive surface(glm::uvec2 quads, const std::function<Vertex(glm::vec2)>& vertex_at) {
    Primitive primitive;
    for (uint32_t row = 0; row <= quads.y; ++row) {
        for (uint32_t column = 0; column <= quads.x; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(quads);
            primitive.vertices.push_back(vertex_at(uv));
            primitive.texturing.push_back({.uvs = {uv, glm::vec2(0)}});
            if (column == quads.x || row == quads.y) continue;
            const uint32_t top = row * (quads.x + 1) + column;
            const uint32_t bottom = top + quads.x + 1;
            primitive.indices.insert(primitive.indices.end(), {top, bottom, bottom + 1, top, bottom + 1, top + 1});
        }
    }
    return primitive;
}

Primitive panel(glm::vec2 size, glm::uvec2 quads) {
    return surface(quads, [&](glm::vec2 uv) {
        return Vertex{.position = {size * glm::vec2(uv.x - 0.5F, 0.5F - uv.y), 0}, .normal = {0, 0, 1}};
    });
}

glm::vec3 on_globe(glm::vec2 uv) {
    const glm::vec3 from_pole = about_y(uv.y / 2);
    const float radius = uv.y < 1 ? from_pole.x : 0;  // The sine of pi, rounded, is not quite 0.
    return radius * about_y(uv.x) + glm::vec3(0, from_pole.z, 0);
}

Primitive globe(uint32_t sides) {
    return surface({sides, sides / 2}, [](glm::vec2 uv) { return Vertex{on_globe(uv), on_globe(uv)}; });
}

Primitive ring(float inner_radius, float outer_radius, uint32_t sides) {
    return surface({sides, 1}, [&](glm::vec2 uv) {
        return Vertex{.position = std::lerp(inner_radius, outer_radius, uv.y) * about_y(uv.x), .normal = {0, 1, 0}};
    });
}

}  // namespace cullis::scene::reference
