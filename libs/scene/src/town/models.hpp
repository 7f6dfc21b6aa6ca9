#pragma once

#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene::town {

/// The town's meshes, in their order in the scene. Each stands on its origin and faces +z. Parts whose colour varies
/// apart, such as a car's body and its wheels, are separate models, since an instance has one material or its mesh's.
enum class Model {
    // About a unit in size, to be scaled.
    block,
    gable,  ///< The wall under a roof.
    roof,   ///< Its ridge runs along z.
    pyramid,
    column,
    arch,
    crown,  ///< Of a tree or a bush.
    awning,
    clock,
    // In metres. Those that hang on a wall have it at z = 0.
    window,
    shutters,
    balcony,
    dormer,
    chimney,
    lamp,
    bench,
    car_body,  ///< A car points along +x.
    car_fittings,
    coat,
    figure,
};

std::vector<Mesh> make_meshes();

}  // namespace cullis::scene::town
