#include "shot.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "framing.hpp"
#include "input_error.hpp"

namespace cullis::app {
namespace {

/// The length of the path of a scene in which nothing is animated.
constexpr uint32_t still_path_frames = 240;
/// A framing camera starts a little to the right of the front, where it sees three sides.
constexpr double first_orbit_rad = 0.5;

/// The first item of that name, or else the one of that index.
template <typename Item>
uint32_t find_named(const std::vector<Item>& items, const std::string& wanted, std::string_view noun) {
    const auto named = std::ranges::find(items, wanted, &Item::name);
    if (named != items.end()) return static_cast<uint32_t>(named - items.begin());

    constexpr uint32_t most_listed = 10;
    std::string listed;
    for (uint32_t index = 0; index < items.size(); ++index) {
        if (wanted == std::to_string(index)) return index;
        if (index < most_listed) listed += std::format("{}{} '{}'", index > 0 ? ", " : "", index, items[index].name);
    }
    refuse("the scene has no {} '{}'; it has {}{}", noun, wanted, items.empty() ? "none" : listed,
           items.size() > most_listed ? ", ..." : "");
}

const scene::Animation* choose_animation(const scene::Scene& scene, const std::optional<std::string>& wanted) {
    if (!wanted) return scene.animations.empty() ? nullptr : scene.animations.data();
    return *wanted == "none" ? nullptr : &scene.animations[find_named(scene.animations, *wanted, "animation")];
}

std::optional<uint32_t> choose_camera(const scene::Scene& scene, const ShotOptions& options) {
    if (options.camera) return find_named(scene.cameras, *options.camera, "camera");
    return options.eye || options.target || scene.cameras.empty() ? std::nullopt : std::optional(0U);
}

uint32_t path_frames(const scene::Animation* animation) {
    const double last_frame = animation ? std::round(animation->duration_s() * frames_per_second) : 0;
    return last_frame > 0 ? static_cast<uint32_t>(std::min(last_frame + 1, double{max_frames})) : still_path_frames;
}

scene::Lens reshaped(scene::Lens lens, std::optional<double> fov_deg, std::optional<double> ortho_height) {
    if (fov_deg) {
        lens.kind = scene::Lens::Kind::perspective;
        lens.vertical_fov_rad = glm::radians(*fov_deg);
    }
    if (ortho_height) {
        lens.kind = scene::Lens::Kind::orthographic;
        lens.height = *ortho_height;
    }
    return lens;
}

}  // namespace

Shot::Shot(const scene::Scene& scene, const ShotOptions& options, double aspect, Habit habit)
    : options_(options),
      aspect_(aspect),
      animation_(choose_animation(scene, options.animation)),
      pose_(scene, animation_),
      scene_camera_(choose_camera(scene, options)) {
    if (const auto* name = options.freeze ? std::get_if<std::string>(&*options.freeze) : nullptr) {
        frozen_scene_camera_ = find_named(scene.cameras, *name, "camera");
    }
    if (!scene_camera_ || options.fov_deg || options.ortho_height || options.freeze) bounds_ = sized_bounds(pose_);
    if (!scene_camera_ && !(options.eye && options.target))
        framed_ = without_strays(bounds_, pose_, scene.instances.size());
    const uint32_t path = path_frames(animation_);
    if (habit == Habit::tour) orbit_rad_per_frame_ = 2 * std::numbers::pi / path;
    frames_ = options.frames.value_or(FrameRange{0, habit == Habit::tour ? path : 1});
    seek(frames_.first);
    camera_.lens.validate();
}

std::span<const uint32_t> Shot::seek(uint32_t frame) {
    const std::span<const uint32_t> moved = pose_.seek(frame / frames_per_second);
    camera_ = camera_at(frame);
    return moved;
}

std::optional<scene::Camera> Shot::frozen_camera() const {
    if (frozen_scene_camera_) return pose_.camera(*frozen_scene_camera_);
    if (!options_.freeze) return std::nullopt;
    const auto& line = std::get<Sightline>(*options_.freeze);
    return with_fitting_far(look(line, reshaped(own_lens(), line.fov_deg, line.ortho_height)), bounds_);
}

scene::Camera Shot::camera_at(uint32_t frame) const {
    if (scene_camera_) {
        scene::Camera camera = pose_.camera(*scene_camera_);
        // An orthographic camera may have no near distance, which a perspective view needs.
        if (options_.fov_deg && camera.lens.near == 0) camera.lens.near = fitting_near(bounds_);
        camera.lens = with_options(camera.lens);
        return options_.ortho_height ? with_fitting_far(camera, bounds_) : camera;
    }
    const scene::Lens lens = own_lens();
    const double orbit_rad = first_orbit_rad + frame * orbit_rad_per_frame_;
    // Distance does not shrink an orthographic view, so that stands clear of the strays too.
    const scene::WorldBox& in_front = lens.kind == scene::Lens::Kind::perspective ? framed_ : bounds_;
    const glm::dvec3 eye = options_.eye ? *options_.eye : scene::framing_eye(in_front, lens, aspect_, up(), orbit_rad);
    return with_fitting_far(look({eye, options_.target.value_or(framed_.centre())}, lens), bounds_);
}

scene::Lens Shot::own_lens() const {
    return with_options({.near = fitting_near(bounds_)});
}

scene::Camera Shot::look(const Sightline& sightline, const scene::Lens& lens) const {
    const glm::dvec3& eye = sightline.eye;
    const glm::dvec3& target = sightline.target;
    // Looking straight down or up, with no option to say otherwise, the top of the image is -z, as on a plan.
    const bool is_plan = !options_.up && eye.x == target.x && eye.z == target.z;
    return scene::look_at(eye, target, is_plan ? glm::dvec3(0, 0, -1) : up(), lens);
}

scene::Lens Shot::with_options(scene::Lens lens) const {
    lens = reshaped(lens, options_.fov_deg, options_.ortho_height);
    lens.near = options_.near.value_or(lens.near);
    return lens;
}

}  // namespace cullis::app
