#pragma once

#include <cstdint>
#include <span>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// Cuts triangles, given as three corners each, into meshlets on the calling thread. Corners that are equal in every
/// bit become one vertex. There is at least one triangle, positions are finite, and `texturing` is empty or has an
/// item for each corner.
Mesh build_meshlets(std::span<const Vertex> corners, std::span<const Texturing> texturing, uint32_t material);

}  // namespace cullis::scene
