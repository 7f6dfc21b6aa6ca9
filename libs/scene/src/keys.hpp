// Writes the keys of the built-in scenes' animations.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "cullis/scene/animation.hpp"

namespace cullis::scene {

inline void add_key(Channel& channel, double time_s, const glm::dvec3& value) {
    channel.times_s.push_back(static_cast<float>(time_s));
    channel.values.emplace_back(value, 0);
}

inline void add_key(Channel& channel, double time_s, const glm::dquat& rotation) {
    channel.times_s.push_back(static_cast<float>(time_s));
    channel.values.emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
}

}  // namespace cullis::scene
