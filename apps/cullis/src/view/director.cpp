#include "view/director.hpp"

#include <cmath>
#include "framing.hpp"

namespace cullis::app {
namespace {

/// A Shot of these starts at frame 0 and lasts the whole path.
ShotOptions without_frames(ShotOptions options) {
    options.frames.reset();
    return options;
}

/// Writes a lens into anything that has the two options for one.
void describe_lens(const scene::Lens& lens, auto& options) {
    const bool is_perspective = lens.kind == scene::Lens::Kind::perspective;
    options.fov_deg = is_perspective ? std::optional(glm::degrees(lens.vertical_fov_rad)) : std::nullopt;
    options.ortho_height = is_perspective ? std::nullopt : std::optional(lens.height);
}

/// How an option names an item. A name comes before an index, so the name is the safer if it is the first of its kind.
template <typename Item>
std::string option_for(const std::vector<Item>& items, uint32_t index) {
    const std::string& name = items[index].name;
    const bool is_first = std::ranges::find(items, name, &Item::name) == items.begin() + index;
    return is_first && !name.empty() && name != "none" && !name.contains(',') ? name : std::to_string(index);
}

}  // namespace

Director::Director(const scene::Scene& scene, const ShotOptions& options, double aspect)
    : scene_(scene),
      aspect_(aspect),
      options_(without_frames(options)),
      shot_(scene, options_, aspect, Habit::tour),
      bounds_(sized_bounds(pose())),
      bulk_(without_strays(bounds_, pose(), scene.instances.size())) {
    if (!shot_.scene_camera()) {
        Navigator& navigator = steer();
        if (options.target) navigator.focus_on(*options.target);
    }
    // The frozen camera keeps this lens when the viewing one changes.
    if (auto* line = options_.freeze ? std::get_if<Sightline>(&*options_.freeze) : nullptr) {
        describe_lens(frozen_camera().value_or(camera()).lens, *line);
    }
    go_to(options.frames.value_or(FrameRange{}).first);
    advance(0);
}

ShotOptions Director::describe() const {
    ShotOptions options = options_;
    if (frame() > 0) options.frames = FrameRange{frame(), frame() + 1};
    if (!navigator_) return options;
    const scene::Lens lens = camera().lens;
    options.camera.reset();
    options.eye = navigator_->sightline().eye;
    options.target = navigator_->sightline().target;
    options.near = lens.near;
    describe_lens(lens, options);
    return options;
}

void Director::choose_animation(std::optional<uint32_t> index) {
    ShotOptions options = describe();
    options.animation = index ? option_for(scene_.animations, *index) : "none";
    frame_ = 0;
    reshoot(options);
    is_playing_ = is_playing_ && animation();
}

std::span<const uint32_t> Director::advance(double elapsed_s) {
    if (is_playing_) frame_ = std::fmod(frame_ + elapsed_s * frames_per_second, last_frame() + 1);
    if (frame() == posed_frame_) return {};
    posed_frame_ = frame();
    return shot_.seek(posed_frame_);
}

void Director::ride(uint32_t scene_camera) {
    reshoot({
        .animation = options_.animation,
        .camera = option_for(scene_.cameras, scene_camera),
        .up = options_.up,
        .freeze = options_.freeze,
    });
    navigator_.reset();
}

Navigator& Director::steer() {
    return navigator_ ? *navigator_ : navigator_.emplace(shot_.camera(), up(), bounds_, bulk_);
}

void Director::toggle_frozen() {
    ShotOptions options = describe();
    if (options.freeze) {
        options.freeze.reset();
    } else if (const std::optional<uint32_t> ridden = ridden_camera()) {
        options.freeze = option_for(scene_.cameras, *ridden);
    } else {
        Sightline line = steer().sightline();
        describe_lens(camera().lens, line);
        options.freeze = line;
    }
    reshoot(options);
}

void Director::reshoot(const ShotOptions& options) {
    shot_ = Shot(scene_, without_frames(options), aspect_, Habit::tour);
    options_ = without_frames(options);
    // The GPU has the scene as it was last posed, so the next seek must start from there.
    shot_.seek(posed_frame_);
}

}  // namespace cullis::app
