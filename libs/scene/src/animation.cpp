#include "cullis/scene/animation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "transform.hpp"

namespace cullis::scene {
namespace {

/// Below this angle an arc and its chord differ by less than a double's precision.
constexpr double least_slerp_angle_rad = 1e-8;

glm::dvec4 key_value(const Channel& channel, size_t key) {
    return channel.values[channel.interpolation == Channel::Interpolation::cubic ? 3 * key + 1 : key];
}

/// Turns at a steady rate, the shorter way round.
glm::dvec4 slerp(const glm::dvec4& from, glm::dvec4 to, double t) {
    if (glm::dot(from, to) < 0) to = -to;
    const double angle_rad = 2 * std::atan2(glm::length(to - from), glm::length(to + from));
    if (angle_rad < least_slerp_angle_rad) return from + t * (to - from);
    return (std::sin((1 - t) * angle_rad) * from + std::sin(t * angle_rad) * to) / std::sin(angle_rad);
}

/// The cubic Hermite spline from a key to the next. Tangents are per second.
glm::dvec4 hermite(const Channel& channel, size_t key, double t, double interval_s) {
    const glm::dvec4 from = key_value(channel, key);
    const glm::dvec4 to = key_value(channel, key + 1);
    const glm::dvec4 leaving = interval_s * glm::dvec4(channel.values[3 * key + 2]);
    const glm::dvec4 arriving = interval_s * glm::dvec4(channel.values[3 * key + 3]);
    const double s = 1 - t;
    return from + t * t * (3 - 2 * t) * (to - from) + t * s * (s * leaving - t * arriving);
}

glm::dvec4 interpolate(const Channel& channel, double time_s) {
    // Keys are looked up at their own precision: a step at 0.1f, a little above 0.1, is due at frame 6 of 60.
    const auto after = std::ranges::upper_bound(channel.times_s, static_cast<float>(time_s));
    if (after == channel.times_s.begin()) return key_value(channel, 0);
    const size_t key = after - channel.times_s.begin() - 1;
    if (after == channel.times_s.end() || channel.interpolation == Channel::Interpolation::step)
        return key_value(channel, key);

    const double start_s = channel.times_s[key];
    const double interval_s = *after - start_s;
    const double t = std::max(0.0, (time_s - start_s) / interval_s);
    if (channel.interpolation == Channel::Interpolation::cubic) return hermite(channel, key, t, interval_s);
    const glm::dvec4 from = key_value(channel, key);
    const glm::dvec4 to = key_value(channel, key + 1);
    if (channel.property == Channel::Property::rotation) return slerp(unit_rotation(from), unit_rotation(to), t);
    return from + t * (to - from);
}

}  // namespace

glm::dvec4 Channel::sample(double time_s) const {
    const glm::dvec4 value = interpolate(*this, time_s);
    return property == Property::rotation ? unit_rotation(value) : value;
}

double Animation::duration_s() const {
    double last_s = 0;
    for (const Channel& channel : channels) last_s = std::max<double>(last_s, channel.times_s.back());
    return last_s;
}

}  // namespace cullis::scene
