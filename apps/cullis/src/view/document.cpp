#include "view/document.hpp"

#include "framing.hpp"

namespace cullis::app {
namespace {

scene::WorldBox bounds_of_shown(const Document& document, scene::InstanceRange instances) {
    std::vector<scene::WorldBox> boxes;
    scene::WorldBox whole;
    for (const uint32_t instance : instances) {
        const scene::WorldBox box = document.director.pose().bounds(instance);
        if (!document.selection.hidden()[instance] && !box.empty()) whole.include(boxes.emplace_back(box));
    }
    return without_strays(whole, boxes);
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
