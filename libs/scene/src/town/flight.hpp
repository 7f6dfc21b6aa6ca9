#pragma once

#include "cullis/scene/scene.hpp"

namespace cullis::scene::town {

/// Adds the camera, its node, and the animation that takes it up the high street and then above the roofs.
void add_flight(Scene& scene);

}  // namespace cullis::scene::town
