// Where random instances, lights and cameras go.
#pragma once

#include "cullis/render/renderer.hpp"
#include "meshes.hpp"

namespace cullis::testing {

/// The part of space that an episode plays in: about 12 units each way from its centre.
struct Arena {
    glm::dvec3 centre{0};
    double unit = 1;
    /// Of a huge instance's scale. It is mostly modest, since one giant can hide all the rest.
    double largest_factor = 1;
};

/// From millimetres to kilometres, at the origin or far from it.
Arena random_arena(Random& random);

/// Mostly a wall or an ordinary thing, often on a grid so that faces coincide. Now and then it is mirrored, sheared,
/// flattened, huge or tiny.
scene::Affine random_transform(Random& random, const Arena& arena, const RandomMesh& mesh);

scene::Light random_light(Random& random, const Arena& arena);
scene::Affine random_light_transform(Random& random, const Arena& arena);

/// Small, so that frames are quick, and seldom even.
render::Size random_size(Random& random);

/// A perspective or orthographic one, that faces the middle, often along an axis.
scene::Camera random_camera(Random& random, const Arena& arena);

/// The camera a frame later.
scene::Camera drifted(scene::Camera camera, Random& random, const Arena& arena);

render::Section random_section(Random& random, const Arena& arena);

}  // namespace cullis::testing
