// Fits a camera to a scene's size.
#pragma once

#include <span>

#include "cullis/scene/pose.hpp"

namespace cullis::app {

/// Of the sphere round a box.
double radius_of(const scene::WorldBox& box);

/// A pose's bounds. A scene with nothing in it, or only a point, still gets a size, for the camera's sake.
scene::WorldBox sized_bounds(const scene::Pose& pose);
/// What a camera should frame: `whole`, unless a few of the instances' boxes dwarf the rest, as ground that reaches the
/// horizon does, or a survey mark far from its building. Then it is a box round the rest. It reorders the boxes.
scene::WorldBox without_strays(const scene::WorldBox& whole, std::span<scene::WorldBox> boxes);
/// The same for all of a pose's instances, judged by a sample if they are many.
scene::WorldBox without_strays(const scene::WorldBox& whole, const scene::Pose& pose, size_t instance_count);

/// The near distance that suits a scene of those bounds.
double fitting_near(const scene::WorldBox& bounds);
/// The same for an orthographic camera's far distance.
double fitting_far(const scene::Camera& camera, const scene::WorldBox& bounds);
/// Leaves a perspective camera as it is.
scene::Camera with_fitting_far(scene::Camera camera, const scene::WorldBox& bounds);

}  // namespace cullis::app
