#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// Told, from several threads at once, that so many more triangles are cooked.
using OnCooked = std::function<void(size_t triangles)>;

/// The public `cook`, with reports of its progress.
Mesh cook(std::span<const Primitive> primitives, const OnCooked& on_cooked);

}  // namespace cullis::scene
