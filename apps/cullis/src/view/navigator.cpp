#include "view/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "cullis/cull/anchor.hpp"
#include "framing.hpp"

namespace cullis::app {
namespace {

/// A plan is this far off the vertical, which is far below a pixel, so that an eye and a target still give its heading.
constexpr double least_tilt_rad = 1e-6;
constexpr double max_pitch_rad = std::numbers::pi / 2 - least_tilt_rad;
/// Of the eye's distance from the origin. At this length, the least tilt is hundreds of times the eye's rounding.
constexpr double least_sightline_share = 1e-7;
/// In radii of the scene, which is then about a pixel across.
constexpr double farthest_zoom = 2000;
/// In near distances. A zoom slows down no further, and so goes through a wall rather than stopping at it.
constexpr double nearest_focus = 4;
constexpr double framing_margin = 1.05;
/// Enough to show roofs as well as walls.
constexpr double overview_pitch_rad = -0.45;

bool is_inside(const glm::dvec3& point, const scene::WorldBox& box) {
    return glm::clamp(point, box.min, box.max) == point;
}

glm::dvec3 level_part(const glm::dvec3& direction, const glm::dvec3& zenith) {
    return direction - zenith * glm::dot(direction, zenith);
}

glm::dvec3 heading_of(const scene::Camera& camera, const glm::dvec3& zenith) {
    const glm::dvec3 forward = -camera.world_from_view[2];
    const glm::dvec3 level = level_part(forward, zenith);
    if (glm::length(level) > least_tilt_rad) return glm::normalize(level);
    return glm::normalize(level_part(camera.world_from_view[1] * -glm::dot(forward, zenith), zenith));
}

}  // namespace

glm::dvec3 unproject(const scene::Camera& camera, double aspect, const glm::dvec2& place, double depth) {
    const glm::dvec4 in_view = glm::inverse(camera.lens.clip_from_view(aspect)) * glm::dvec4(place, depth, 1);
    return camera.eye + camera.world_from_view * (glm::dvec3(in_view) / in_view.w);
}

Navigator::Navigator(const scene::Camera& camera, const glm::dvec3& up, const scene::WorldBox& bounds,
                     const scene::WorldBox& bulk)
    : up_(up),
      zenith_(glm::normalize(up)),
      bounds_(bounds),
      bulk_(bulk),
      lens_(camera.lens),
      eye_(camera.eye),
      heading_(heading_of(camera, zenith_)),
      pitch_rad_(std::clamp(
          std::atan2(-glm::dot(camera.world_from_view[2], zenith_), -glm::dot(camera.world_from_view[2], heading_)),
          -max_pitch_rad, max_pitch_rad)),
      focus_distance_(radius_of(bulk) / 20) {
    if (lens_.near == 0) lens_.near = fitting_near(bounds);
    // From among things, the scene's centre says nothing of how near they are.
    if (!is_inside(eye_, bulk)) focus_on(bulk.centre());
}

scene::Camera Navigator::camera() const {
    const Sightline line = sightline();
    return with_fitting_far(scene::look_at(line.eye, line.target, up_, lens_), bounds_);
}

Sightline Navigator::sightline() const {
    return {eye_, eye_ + forward() * std::max(focus_distance_, least_sightline_share * glm::length(eye_))};
}

glm::dvec3 Navigator::point_at(const glm::dvec2& place, double aspect) const {
    return eye_ + world_from_view() * glm::dvec3(place * glm::dvec2(aspect, -1) * height() / 2.0, -focus_distance_);
}

void Navigator::focus_on(const glm::dvec3& point) {
    if (const double distance = glm::dot(point - eye_, forward()); distance > 0) focus_distance_ = distance;
}

void Navigator::orbit(const glm::dvec3& pivot, const glm::dvec2& turn_rad) {
    const glm::dvec3 in_view = (eye_ - pivot) * world_from_view();
    heading_ = glm::normalize(level_part(glm::angleAxis(-turn_rad.x, zenith_) * heading_, zenith_));
    pitch_rad_ = std::clamp(pitch_rad_ + turn_rad.y, -max_pitch_rad, max_pitch_rad);
    move_to(pivot + world_from_view() * in_view);
}

void Navigator::pan(const glm::dvec2& shift) {
    move_to(eye_ - world_from_view() * glm::dvec3(shift * height(), 0));
}

void Navigator::zoom(const glm::dvec3& point, double factor) {
    focus_on(point);
    if (factor > 1) factor = std::clamp(farthest_zoom * radius_of(bounds_) / pace(), 1.0, factor);
    if (is_orthographic()) {
        if (factor < 1) factor = std::clamp(lens_.near / pace(), factor, 1.0);
        lens_.height *= factor;
        move_to(eye_ + level_part(point - eye_, forward()) * (1 - factor));
        return;
    }
    const double least_distance = nearest_focus * lens_.near;
    const double advance = std::max(focus_distance_, least_distance) * (1 - factor);
    move_to(eye_ + (point - eye_) * (advance / focus_distance_));
    focus_distance_ = std::max(focus_distance_ - advance, least_distance);
}

void Navigator::fly(const glm::dvec3& step) {
    const glm::dmat3 axes = world_from_view();
    // Going ahead would change nothing in an orthographic view, so there it goes up the image.
    const glm::dvec3 ahead = is_orthographic() ? axes[1] : -axes[2];
    move_to(eye_ + (axes[0] * step.x + zenith_ * step.y + ahead * step.z) * pace());
}

void Navigator::frame(const scene::WorldBox& box, double aspect) {
    if (box.empty()) return;
    // Backing out of a street along a view that looks up would end under the ground.
    if (is_inside(eye_, box) && !is_orthographic()) pitch_rad_ = std::min(pitch_rad_, overview_pitch_rad);
    const glm::dmat3 axes = world_from_view();
    double view_height = nearest_focus * lens_.near * spread();
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const glm::dvec3 side(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        const glm::dvec3 in_view = (side * box.half_extent()) * axes;
        const double at_corner = 2 * framing_margin * std::max(std::abs(in_view.x) / aspect, std::abs(in_view.y));
        view_height = std::max(view_height, at_corner + (is_orthographic() ? 0 : (in_view.z + lens_.near) * spread()));
    }
    stand_back(box.centre(), view_height);
}

void Navigator::look_from(Side side, const scene::WorldBox& box, double aspect) {
    if (!is_orthographic()) toggle_orthographic();
    const glm::dvec3 front = glm::normalize(level_part(scene::framing_eye({}, {}, 1, up_, 0), zenith_));
    heading_ = side == Side::right ? glm::cross(front, zenith_) : -front;
    pitch_rad_ = side == Side::top ? -max_pitch_rad : 0;
    frame(box, aspect);
}

void Navigator::toggle_orthographic() {
    const double view_height = height();
    lens_.kind = is_orthographic() ? scene::Lens::Kind::perspective : scene::Lens::Kind::orthographic;
    stand_back(eye_ + forward() * focus_distance_, view_height);
}

glm::dmat3 Navigator::world_from_view() const {
    const glm::dvec3 right = glm::cross(heading_, zenith_);
    return {right, glm::cross(right, forward()), -forward()};
}

glm::dvec3 Navigator::forward() const {
    return heading_ * std::cos(pitch_rad_) + zenith_ * std::sin(pitch_rad_);
}

double Navigator::spread() const {
    return 2 * std::tan(lens_.vertical_fov_rad / 2);
}

double Navigator::height() const {
    return is_orthographic() ? lens_.height : focus_distance_ * spread();
}

void Navigator::stand_back(const glm::dvec3& target, double view_height) {
    lens_.height = view_height;
    // Far enough that orbiting any point of the bulk keeps all of it ahead, and no farther, where strays would hide it.
    const double clear_distance = glm::distance(target, bulk_.centre()) + 3 * radius_of(bulk_) + lens_.near;
    focus_distance_ = is_orthographic() ? clear_distance : view_height / spread();
    move_to(target - forward() * focus_distance_);
}

void Navigator::move_to(const glm::dvec3& eye) {
    eye_ = glm::clamp(eye, -cull::max_coordinate, cull::max_coordinate);
}

}  // namespace cullis::app
