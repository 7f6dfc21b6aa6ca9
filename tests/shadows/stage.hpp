#pragma once

#include "cullis/scene/scene.hpp"

namespace cullis::testing {

/// Ground under a slanting sun, which is light 0, seen by camera 0. Each instance has a node of its own, named for it.
/// Those whose names start with "unseen" are casters high above the view. An animation of 1 s moves one and bends
/// another. Meshes have one material each, and are shaded flat.
scene::Scene make_shadow_stage(const glm::dvec3& origin);

}  // namespace cullis::testing
