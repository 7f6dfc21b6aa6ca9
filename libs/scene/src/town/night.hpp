#pragma once

#include "cullis/scene/scene.hpp"

namespace cullis::scene::town {

/// Turns the finished town to night: the moon, then 10,000 lights at its lamps and windows, in the order of their
/// instances. Every instance keeps its id and its shape.
void bring_night(Scene& scene);

}  // namespace cullis::scene::town
