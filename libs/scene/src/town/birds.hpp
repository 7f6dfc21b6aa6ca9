#pragma once

#include "cullis/scene/scene.hpp"

namespace cullis::scene::town {

/// Adds 10,000 birds after the finished town's instances. Each flies one lap in the time of the scene's animation.
void add_birds(Scene& scene);

}  // namespace cullis::scene::town
