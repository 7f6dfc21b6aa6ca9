#include "cullis/scene/animation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "playhead.hpp"
#include "transform.hpp"

namespace cullis::scene {
namespace {

/// The series in `slerp` stops at terms this small, far below the rounding of its keys, which are floats.
constexpr double least_slerp_term = 1e-12;

size_t value_index(const Channel& channel, size_t key) {
    return channel.interpolation == Channel::Interpolation::cubic ? 3 * key + 1 : key;
}

glm::dvec4 key_value(const Channel& channel, size_t key) {
    return channel.values[value_index(channel, key)];
}

/// Turns at a steady rate, the shorter way round.
///
/// The weight of `to` is sin(t a) / sin(a), for the angle a between the two. As a series in x = cos(a) - 1, its first
/// term is t, and term i is the one before times x (t^2 - i^2) / (i (2i + 1)). With x from -1 to 0, each is at most
/// half the one before; and the close keys of most animations need about five, which is faster than any sine.
glm::dvec4 slerp(const glm::dvec4& from, const glm::dvec4& to, double t) {
    const double cosine = glm::dot(from, to);
    const double x = std::abs(cosine) - 1;
    const glm::dvec2 shares(1 - t, t);
    glm::dvec2 term = shares;
    glm::dvec2 weights = shares;
    for (int i = 1; term.x + term.y > least_slerp_term; ++i) {
        term *= (shares * shares - static_cast<double>(i * i)) * (x / (i * (2 * i + 1)));
        weights += term;
    }
    return weights.x * from + std::copysign(weights.y, cosine) * to;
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

/// The last key that is due at a time, or else the first key.
uint32_t find_key(const std::vector<float>& times_s, float time_s, uint32_t guess) {
    for (uint32_t key = guess; key <= guess + 1 && key < times_s.size(); ++key) {
        if (times_s[key] <= time_s && (key + 1 == times_s.size() || time_s < times_s[key + 1])) return key;
    }
    return static_cast<uint32_t>(std::upper_bound(times_s.begin() + 1, times_s.end(), time_s) - times_s.begin() - 1);
}

glm::dvec4 interpolate(const Channel& channel, size_t key, double time_s) {
    const double start_s = channel.times_s[key];
    if (time_s <= start_s || key + 1 == channel.times_s.size() || channel.interpolation == Channel::Interpolation::step)
        return key_value(channel, key);

    const double interval_s = channel.times_s[key + 1] - start_s;
    const double t = (time_s - start_s) / interval_s;
    if (channel.interpolation == Channel::Interpolation::cubic) return hermite(channel, key, t, interval_s);
    const glm::dvec4 from = key_value(channel, key);
    const glm::dvec4 to = key_value(channel, key + 1);
    if (from == to) return from;  // Exactly, so that what holds still does not count as moved.
    if (channel.property == Channel::Property::rotation) return slerp(unit_rotation(from), unit_rotation(to), t);
    return from + t * (to - from);
}

}  // namespace

glm::dvec4 Playhead::sample(double time_s) {
    // Keys are looked up at their own precision: a step at 0.1f, a little above 0.1, is due at frame 6 of 60.
    key = find_key(channel->times_s, static_cast<float>(time_s), key);
    const glm::dvec4 value = interpolate(*channel, key, time_s);
    return channel->property == Channel::Property::rotation ? unit_rotation(value) : value;
}

void Playhead::prefetch() const {
    __builtin_prefetch(&channel->times_s[key]);
    __builtin_prefetch(&channel->values[value_index(*channel, key)]);
    const size_t next = std::min<size_t>(key + 1, channel->times_s.size() - 1);
    __builtin_prefetch(&channel->values[value_index(*channel, next)]);
}

glm::dvec4 Channel::sample(double time_s) const {
    return Playhead{this}.sample(time_s);
}

double Animation::duration_s() const {
    double last_s = 0;
    for (const Channel& channel : channels) last_s = std::max<double>(last_s, channel.times_s.back());
    return last_s;
}

}  // namespace cullis::scene
