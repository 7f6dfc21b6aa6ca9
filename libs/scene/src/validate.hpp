#pragma once

#include <cstddef>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// Throws, naming the primitive by its number, if it breaks a rule that `Primitive` or `cook` states.
void validate(const Primitive& primitive, size_t number);

}  // namespace cullis::scene
