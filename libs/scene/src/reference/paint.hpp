#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>

#include "cullis/scene/material.hpp"

namespace cullis::scene::reference {

/// The values to store, from 0 to 1, in the texel whose centre is at `uv`.
using Painter = std::function<glm::vec3(glm::vec2 uv)>;

/// An image of linear values.
Image paint_data(std::string name, glm::uvec2 size, const Painter& painter);

/// An image whose painter gives sRGB-encoded colours.
Image paint_colour(std::string name, glm::uvec2 size, const Painter& painter);

/// A bright colour. A turn goes from red through green and blue.
glm::vec3 hue(float turns);

/// Whether a point is on an odd square of a board of unit squares.
bool is_odd_square(glm::vec2 point);

/// From 0 to 1, and the same for the same cell.
float scatter(glm::ivec3 cell);

/// From 0 to 1, and smooth, with blotches a unit across and finer ones on them.
float clouds(glm::vec3 point);

}  // namespace cullis::scene::reference
