#pragma once

#include <cstdint>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// Cuts some triangles of a valid primitive, given as three indices each, into meshlets on the calling thread. Corners
/// that are equal in every bit become one vertex. There is at least one triangle.
Mesh build_meshlets(const Primitive& primitive, std::vector<uint32_t> corners);

}  // namespace cullis::scene
