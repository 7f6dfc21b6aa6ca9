#include "framing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <vector>

namespace cullis::app {
namespace {

/// At each end of each axis, one instance in this many may be a stray.
constexpr size_t instances_per_stray = 100;
/// Strays count unless the rest would be less than this share of the whole's size.
constexpr double least_share_of_bulk = 1.0 / 8;
constexpr size_t most_sampled = 1U << 16;

}  // namespace

double radius_of(const scene::WorldBox& box) {
    return glm::length(box.half_extent());
}

scene::WorldBox sized_bounds(const scene::Pose& pose) {
    scene::WorldBox bounds = pose.bounds();
    if (bounds.empty()) bounds.include(glm::dvec3(0));
    if (bounds.min == bounds.max) bounds = {bounds.min - 1.0, bounds.max + 1.0};
    return bounds;
}

scene::WorldBox without_strays(const scene::WorldBox& whole, std::span<scene::WorldBox> boxes) {
    if (boxes.empty()) return whole;
    scene::WorldBox bulk;
    const auto outermost = boxes.begin() + static_cast<ptrdiff_t>(boxes.size() / instances_per_stray);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(boxes, outermost, std::less(), [&](const auto& box) { return box.min[axis]; });
        bulk.min[axis] = outermost->min[axis];
        std::ranges::nth_element(boxes, outermost, std::greater(), [&](const auto& box) { return box.max[axis]; });
        bulk.max[axis] = outermost->max[axis];
    }
    // Instances that are scaled to nothing can all lie at one point, which is nothing to look at.
    return radius_of(bulk) > 0 && radius_of(bulk) < least_share_of_bulk * radius_of(whole) ? bulk : whole;
}

scene::WorldBox without_strays(const scene::WorldBox& whole, const scene::Pose& pose, size_t instance_count) {
    std::vector<scene::WorldBox> boxes;
    for (size_t instance = 0; instance < instance_count; instance += 1 + instance_count / most_sampled) {
        if (const scene::WorldBox box = pose.bounds(static_cast<uint32_t>(instance)); !box.empty())
            boxes.push_back(box);
    }
    return without_strays(whole, boxes);
}

double fitting_near(const scene::WorldBox& bounds) {
    // Reversed depth loses nothing to a close near plane.
    return std::min(0.1, radius_of(bounds) / 1000);
}

double fitting_far(const scene::Camera& camera, const scene::WorldBox& bounds) {
    // Its depth is linear, so it needs a far end. This one leaves room for what the animation moves.
    const double reach = glm::distance(camera.eye, bounds.centre()) + radius_of(bounds);
    return camera.lens.near + 4 * reach;
}

scene::Camera with_fitting_far(scene::Camera camera, const scene::WorldBox& bounds) {
    if (camera.lens.kind == scene::Lens::Kind::orthographic) camera.lens.far = fitting_far(camera, bounds);
    return camera;
}

}  // namespace cullis::app
