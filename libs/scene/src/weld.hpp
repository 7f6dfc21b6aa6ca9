#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

struct Welded {
    std::vector<uint32_t> vertices;  ///< Distinct vertices of the primitive, in the order of their first use.
    std::vector<uint32_t> indices;   ///< For each corner, an index into `vertices`.
};

/// Finds which corners, given as indices of a valid primitive's vertices, are equal in every bit of their position,
/// normal, texturing, influences and displacements.
Welded weld(const Primitive& primitive, std::span<const uint32_t> corners);

}  // namespace cullis::scene
