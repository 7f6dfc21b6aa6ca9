#pragma once

#include <cstddef>
#include <span>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// A vertex's run of influences. `deformation` is not empty.
inline std::span<const Influence> influences_of(const Deformation& deformation, size_t vertex) {
    const uint32_t first = deformation.starts[vertex].influence;
    return std::span(deformation.influences).subspan(first, deformation.starts[vertex + 1].influence - first);
}

/// A vertex's run of displacements. `deformation` is not empty.
inline std::span<const Displacement> displacements_of(const Deformation& deformation, size_t vertex) {
    const uint32_t first = deformation.starts[vertex].displacement;
    return std::span(deformation.displacements).subspan(first, deformation.starts[vertex + 1].displacement - first);
}

}  // namespace cullis::scene
