#pragma once

#include "cullis/scene/scene.hpp"

// Small scenes that each show one thing that a renderer must get right, framed for 16:9 and legible at 320 by 180.
namespace cullis::scene::reference {

/// Spheres whose roughness rises from left to right, in two rows of dielectrics above two of metals.
Scene make_pbr_sweep();

/// Textured planets on nested, turning nodes. In 240 frames they pass behind the sun and one another.
Scene make_orrery();

/// A hundred numbered tiles, each with a material and an image of its own.
Scene make_texture_wall();

/// Two large quads, 3 cm apart and 1.2 km away. None of the red one may show through the green one.
Scene make_far_coplanar();

/// Which way up an image is, the wrap modes, the magnification filters and the second UV set.
Scene make_uv_grid();

/// A fine checker floor that must fade to an even grey towards the horizon.
Scene make_minification();

/// A modelled relief, and four flat tiles whose normal maps must light just as it does.
Scene make_normal_tangent();

}  // namespace cullis::scene::reference
