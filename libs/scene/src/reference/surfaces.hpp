#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>

#include "cullis/scene/mesh.hpp"

// Shapes with a first UV set, and no tangents.
namespace cullis::scene::reference {

/// A grid of quads over the unit square of UVs. Seen from the front, u runs right and v down.
Primitive surface(glm::uvec2 quads, const std::function<Vertex(glm::vec2 uv)>& vertex_at);

/// A rectangle about the origin that faces +z, and shows an image upright.
Primitive panel(glm::vec2 size, glm::uvec2 quads = {1, 1});

/// The point of the unit sphere where u is the longitude, and v runs from the pole at +y to the other.
glm::vec3 on_globe(glm::vec2 uv);

/// The unit sphere, with `sides` quads about its equator.
Primitive globe(uint32_t sides);

/// A flat ring about the origin that faces +y. v runs outwards.
Primitive ring(float inner_radius, float outer_radius, uint32_t sides);

}  // namespace cullis::scene::reference
