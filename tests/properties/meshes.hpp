#pragma once

#include "cullis/scene/mesh.hpp"
#include "cullis/testing/random.hpp"

namespace cullis::testing {

/// A point in the cube from -1 to 1.
inline glm::dvec3 random_point(Random& random) {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

struct RandomMesh {
    scene::Mesh cooked;
    /// Its triangles are within a few times `radius` of `centre`. Neither need be anywhere near 1.
    glm::dvec3 centre{0};
    double radius = 1;
};

/// A sheet, box, lumpy ball, heap of triangles or heap of slivers; or nothing. It may deform. Its materials are below
/// `material_count`.
RandomMesh random_mesh(Random& random, uint32_t material_count);

}  // namespace cullis::testing
