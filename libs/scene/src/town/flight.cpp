#include "town/flight.hpp"

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "cullis/scene/built_in.hpp"
#include "keys.hpp"

namespace cullis::scene::town {
namespace {

constexpr int frame_count = 600;
constexpr Lens lens{.vertical_fov_rad = glm::radians(52.0), .near = 0.3};

struct Waypoint {
    glm::dvec3 eye;
    glm::dvec3 target;
};

/// The control points of a B-spline, a second apart, from one second before the flight to one after it. For more than
/// half of the time most of the town is in view, so that the median frame is a heavy one.
constexpr auto waypoints = std::to_array<Waypoint>({
    {{0.4, 2.4, 450}, {-6, 24, 296}},
    {{0.4, 2.4, 442}, {-6, 24, 296}},
    {{0.4, 2.4, 434}, {-6, 24, 296}},
    {{0.4, 8, 424}, {-3, 22, 280}},
    {{0.4, 120, 480}, {0, 30, 190}},
    {{40, 350, 610}, {0, 0, 140}},
    {{90, 490, 660}, {0, 0, 130}},
    {{160, 490, 670}, {5, 0, 130}},
    {{230, 480, 660}, {20, 0, 130}},
    {{300, 475, 645}, {35, 0, 125}},
    {{365, 470, 620}, {50, 0, 120}},
    {{430, 470, 585}, {65, 0, 110}},
    {{490, 470, 540}, {80, 0, 100}},
});

/// A uniform cubic B-spline, whose acceleration has no jumps.
glm::dvec3 on_spline(double time_s, glm::dvec3 Waypoint::* point) {
    const auto first = static_cast<size_t>(time_s);
    const double t = time_s - static_cast<double>(first);
    const double s = 1 - t;
    const std::array weights{s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t), t * t * t};
    glm::dvec3 sum(0);
    for (size_t i = 0; i < weights.size(); ++i) sum += weights[i] * waypoints[first + i].*point;
    return sum / 6.0;
}

Trs pose_at(double time_s) {
    const Camera camera = look_at(on_spline(time_s, &Waypoint::eye), on_spline(time_s, &Waypoint::target), {0, 1, 0});
    return {.translation = camera.eye, .rotation = glm::quat_cast(camera.world_from_view)};
}

}  // namespace

void add_flight(Scene& scene) {
    const auto node = static_cast<uint32_t>(scene.nodes.size());
    scene.nodes.push_back({.name = "camera", .parent = 0, .parent_from_node = pose_at(0)});
    scene.cameras.push_back({.name = "flight", .node = node, .lens = lens});

    Channel translation{.node = node, .property = Channel::Property::translation};
    Channel rotation{.node = node, .property = Channel::Property::rotation};
    for (int frame = 0; frame < frame_count; ++frame) {
        const double time_s = frame / frames_per_second;
        const Trs pose = pose_at(time_s);
        add_key(translation, time_s, pose.translation);
        add_key(rotation, time_s, pose.rotation);
    }
    scene.animations.push_back({.name = "flight", .channels = {std::move(translation), std::move(rotation)}});
}

}  // namespace cullis::scene::town
