#pragma once

#include <cstdint>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

struct Welded {
    std::vector<uint32_t> vertices;  ///< Distinct vertices of the primitive, in the order of their first use.
    std::vector<uint32_t> indices;   ///< For each corner, an index into `vertices`.
};

/// Finds which corners, given as indices of a valid primitive's vertices, are equal in every bit of their position,
/// normal, texturing, influences and displacements. There is at least one corner.
Welded weld(const Primitive& primitive, std::vector<uint32_t> corners);

}  // namespace cullis::scene
