#include "town/birds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "keys.hpp"
#include "shapes.hpp"
#include "town/dice.hpp"
#include "town/palette.hpp"
#include "town/place.hpp"

namespace cullis::scene::town {
namespace {

constexpr int bird_count = 10'000;
constexpr double turn_rad = 2 * std::numbers::pi;

// A bird's mesh has a span of 1 and faces -z. Its wings are raised in a V, so that scaling it in y beats them.

constexpr float wing_slope = 0.75F;
constexpr float gliding_scale = 0.45F;
constexpr std::array beating_scales{1.2F, 0.1F};

/// Lays a quad, given by (x, z) on the right wing, on both wings. It faces up, or else down.
void on_wings(Shapes& shapes, const std::array<glm::vec2, 4>& corners, bool faces_up, float lift = 0) {
    for (const float side : {-1.0F, 1.0F}) {
        const auto corner = [&](size_t i) {
            const glm::vec2 at = corners[(side > 0) == faces_up ? i : 3 - i];
            return glm::vec3(side * at.x, wing_slope * at.x + lift, at.y);
        };
        shapes.quad(corner(0), corner(1), corner(2), corner(3));
    }
}

Mesh make_bird() {
    Shapes shapes;
    shapes.use(material_of(Paint::trim));
    for (const bool faces_up : {true, false}) {
        on_wings(shapes, {{{0, -0.08}, {0, 0.08}, {0.22, 0.03}, {0.2, -0.13}}}, faces_up);
        on_wings(shapes, {{{0.2, -0.13}, {0.22, 0.03}, {0.5, 0.08}, {0.4, -0.05}}}, faces_up);
        on_wings(shapes, {{{0, 0.1}, {0, 0.28}, {0.06, 0.26}, {0.02, 0.12}}}, faces_up);
    }
    shapes.place(Place{}.sized(1, 1.5F, 1).tilted(-quarter_turn_rad).matrix);
    shapes.lathe({{0, -0.2}, {0.045, 0}, {0.03, 0.14}, {0, 0.23}}, 4, Shading::smooth);
    return shapes.cooked("bird");
}

/// It lies just under the wings, so that it does not shade them.
Mesh make_bird_proxy() {
    Shapes shapes;
    shapes.use(material_of(Paint::trim));
    on_wings(shapes, {{{0, -0.09}, {0, 0.09}, {0.5, 0.05}, {0.23, -0.13}}}, true, -0.02F);
    return shapes.cooked("bird's shadow");
}

/// Birds that wheel about one point, in a stream that fills part of an ellipse.
struct Flock {
    glm::dvec3 centre;
    glm::dvec2 radii_m;  ///< Along x and z. The signs set which way they fly.
    float depth_m;       ///< How far a bird's lap may lie above or below the centre.
    int count;
    Paint plumage = Paint::trim;
    float start_turns = 0;
    float length_turns = 0.4F;
};

/// Those that the camera sees closely: two over the high street, one round the spire, two over the canal, and two
/// beside the top of its flight.
constexpr auto placed_flocks = std::to_array<Flock>({
    {{1, 12, 402}, {4.5, 20}, 2, 40, Paint::trim, 0.25F, 0.9F},
    {{0, 33, 372}, {-20, 22}, 4, 160, Paint::slate, 0.7F, 0.6F},
    {{0, 56, 296}, {30, 28}, 8, 300, Paint::iron, 0.1F, 0.7F},
    {{-30, 16, 148}, {22, 7}, 2, 50, Paint::trim, 0, 0.9F},
    {{95, 16, 145}, {-22, 7}, 2, 50, Paint::trim, 0, 0.9F},
    {{140, 455, 590}, {24, 22}, 7, 200, Paint::trim, 0.3F},
    {{300, 445, 565}, {-22, 24}, 7, 200, Paint::trim, 0.6F},
});

/// The rest are above the highest spire, and clear of the camera's climb.
std::vector<Flock> plan_flocks(Dice& dice) {
    constexpr int most_in_flock = 200;
    std::vector<Flock> flocks(placed_flocks.begin(), placed_flocks.end());
    int left = bird_count;
    for (const Flock& flock : flocks) left -= flock.count;
    for (; left > 0; left -= flocks.back().count) {
        const glm::dvec3 centre{dice.between(-400, 400), dice.between(90, 240), dice.between(-380, 380)};
        const float way_round = dice.chance(0.5F) ? 1 : -1;
        flocks.push_back({.centre = centre,
                          .radii_m = {way_round * dice.between(20, 32), dice.between(20, 32)},
                          .depth_m = 7,
                          .count = std::min(left, most_in_flock),
                          .start_turns = dice.between(0, 1)});
    }
    return flocks;
}

/// One bird's closed path: an ellipse, along which it rises and falls twice.
struct Lap {
    glm::dvec3 centre;
    glm::dvec2 radii_m;
    double start_rad;
    double swell_m;
    double swell_start_rad;
    double period_s;

    /// The position's `order`th derivative in time, but for the centre.
    glm::dvec3 motion(double time_s, int order) const {
        const double rate = turn_rad / period_s;
        const auto wave = [&](double cycles, double phase_rad) {
            return std::pow(cycles * rate, order) * std::sin(cycles * rate * time_s + phase_rad + order * turn_rad / 4);
        };
        return {radii_m.x * wave(1, start_rad + turn_rad / 4), swell_m * wave(2, swell_start_rad),
                radii_m.y * wave(1, start_rad)};
    }

    /// Heads along the path, and banks so that its lift meets gravity and the turn.
    glm::dquat attitude(double time_s) const {
        constexpr glm::dvec3 against_gravity{0, 9.8, 0};
        return glm::quatLookAt(glm::normalize(motion(time_s, 1)), motion(time_s, 2) + against_gravity);
    }
};

/// From -1 to 1, and more often near 0, which gives a flock soft edges.
double soft_spread(Dice& dice) {
    const float first = dice.between(-0.5F, 0.5F);
    return first + dice.between(-0.5F, 0.5F);
}

Lap choose_lap(Dice& dice, const Flock& flock, double period_s) {
    const double start_rad = turn_rad * (flock.start_turns + flock.length_turns * soft_spread(dice) / 2);
    return {.centre = flock.centre + glm::dvec3(0, flock.depth_m * soft_spread(dice), 0),
            .radii_m = flock.radii_m * (1 + 0.4 * soft_spread(dice)),
            .start_rad = start_rad,
            .swell_m = flock.depth_m * dice.between(0.2F, 0.4F),
            .swell_start_rad = 2 * start_rad + soft_spread(dice),
            .period_s = period_s};
}

Channel path_of(const Lap& lap, uint32_t node) {
    constexpr size_t steps = 6;
    Channel channel{.node = node, .interpolation = Channel::Interpolation::cubic};
    channel.values.reserve(3 * (steps + 1));
    for (size_t key = 0; key <= steps; ++key) {
        const double time_s = lap.period_s * static_cast<double>(key) / steps;
        const glm::vec4 velocity(lap.motion(time_s, 1), 0);
        channel.times_s.push_back(static_cast<float>(time_s));
        channel.values.insert(channel.values.end(),
                              {velocity, glm::vec4(lap.centre + lap.motion(time_s, 0), 0), velocity});
    }
    return channel;
}

Channel attitude_of(const Lap& lap, uint32_t node) {
    constexpr size_t steps = 15;
    Channel channel{.node = node, .property = Channel::Property::rotation};
    for (size_t key = 0; key <= steps; ++key) {
        const double time_s = lap.period_s * static_cast<double>(key) / steps;
        add_key(channel, time_s, lap.attitude(time_s));
    }
    return channel;
}

/// One burst of beats in a lap, and a glide before and after it.
Channel wingbeats(Dice& dice, double period_s, float span_m, uint32_t node) {
    constexpr size_t strokes = 15;
    const float stroke_s = dice.between(0.17F, 0.23F);
    const float start_s = dice.between(0, static_cast<float>(period_s) - strokes * stroke_s);
    Channel channel{.node = node, .property = Channel::Property::scale};
    for (size_t key = 0; key <= strokes; ++key) {
        const float height = key % strokes == 0 ? gliding_scale : beating_scales[key % 2];
        add_key(channel, start_s + stroke_s * static_cast<float>(key), span_m * glm::vec3(1, height, 1));
    }
    return channel;
}

void add_flock(Scene& scene, Dice& dice, const Flock& flock, uint32_t mesh, double period_s) {
    const auto parent = static_cast<uint32_t>(scene.nodes.size() - 1);
    std::vector<Channel>& channels = scene.animations.front().channels;
    for (int bird = 0; bird < flock.count; ++bird) {
        const auto node = static_cast<uint32_t>(scene.nodes.size());
        const Lap lap = choose_lap(dice, flock, period_s);
        const float span_m = dice.between(1.3F, 1.8F);
        scene.nodes.push_back({.name = "bird",
                               .parent = parent,
                               .parent_from_node = Trs{.translation = lap.centre + lap.motion(0, 0),
                                                       .rotation = lap.attitude(0),
                                                       .scale = span_m * glm::vec3(1, gliding_scale, 1)}});
        scene.instances.push_back({.node = node, .mesh = mesh, .material = material_of(flock.plumage)});
        channels.push_back(path_of(lap, node));
        channels.push_back(attitude_of(lap, node));
        channels.push_back(wingbeats(dice, period_s, span_m, node));
    }
}

}  // namespace

void add_birds(Scene& scene) {
    const auto mesh = static_cast<uint32_t>(scene.meshes.size());
    scene.meshes.push_back(make_bird());
    scene.meshes.push_back(make_bird_proxy());
    scene.shadow_proxies.push_back({.mesh = mesh, .proxy = mesh + 1});

    Dice dice;
    const double period_s = scene.animations.front().duration_s();
    int number = 0;
    for (const Flock& flock : plan_flocks(dice)) {
        scene.nodes.push_back({.name = std::format("flock {}", ++number), .parent = 0});
        add_flock(scene, dice, flock, mesh, period_s);
    }
}

}  // namespace cullis::scene::town
