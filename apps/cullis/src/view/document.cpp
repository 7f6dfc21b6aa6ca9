#include "view/document.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace cullis::app {
namespace {

/// At each end of each axis, one instance in this many may be a stray.
constexpr size_t instances_per_stray = 100;
/// Strays count unless the rest would be less than this share of the whole's size.
constexpr double least_share_of_bulk = 1.0 / 8;

scene::WorldBox without_strays(std::span<scene::WorldBox> boxes) {
    scene::WorldBox bulk;
    const auto outermost = boxes.begin() + static_cast<ptrdiff_t>(boxes.size() / instances_per_stray);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(boxes, outermost, std::less(), [&](const auto& box) { return box.min[axis]; });
        bulk.min[axis] = outermost->min[axis];
        std::ranges::nth_element(boxes, outermost, std::greater(), [&](const auto& box) { return box.max[axis]; });
        bulk.max[axis] = outermost->max[axis];
    }
    return bulk;
}

scene::WorldBox bounds_of_shown(const Document& document, scene::InstanceRange instances) {
    std::vector<scene::WorldBox> boxes;
    scene::WorldBox whole;
    for (const uint32_t instance : instances) {
        const scene::WorldBox box = document.director.pose().bounds(instance);
        if (!document.selection.hidden()[instance] && !box.empty()) whole.include(boxes.emplace_back(box));
    }
    if (boxes.empty()) return whole;
    const scene::WorldBox bulk = without_strays(boxes);
    return glm::length(bulk.half_extent()) < least_share_of_bulk * glm::length(whole.half_extent()) ? bulk : whole;
}

}  // namespace

Document::Document(const PlayOptions& play, scene::Scene loaded)
    : options(play),
      scene(std::move(loaded)),
      placed(count_placed(scene)),
      director(scene, play.shot, play.renderer.size.aspect()),
      selection(scene, play) {}

scene::WorldBox Document::bounds_of_interest() const {
    return selection.node() == scene::none ? shown_bounds() : bounds_of_shown(*this, selection.instances());
}

scene::WorldBox Document::shown_bounds() const {
    return bounds_of_shown(*this, scene::InstanceRange(0, static_cast<uint32_t>(scene.instances.size())));
}

}  // namespace cullis::app
