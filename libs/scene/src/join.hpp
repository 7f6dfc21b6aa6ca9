#pragma once

#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// One mesh of all the parts' meshlets, in order. Throws if it has too many of anything for 32-bit indices.
Mesh join(std::vector<Mesh> parts);

}  // namespace cullis::scene
