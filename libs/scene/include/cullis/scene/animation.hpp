#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

namespace cullis::scene {

/// Keys that drive one property of one node.
struct Channel {
    enum class Property { translation, rotation, scale, weight };
    enum class Interpolation { step, linear, cubic };

    uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times_s;  ///< At least one, in rising order.
    /// One a key, or for `cubic` three: in-tangent, value, out-tangent. A rotation is the quaternion (x, y, z, w).
    std::vector<glm::vec4> values;
    /// For `weight`: the values are the weights of four morph targets, from this one up, or of as many as are left.
    uint32_t first_target = 0;

    /// The value at a time. Before the first key and after the last, that key's value holds.
    glm::dvec4 sample(double time_s) const;
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;

    /// The time of the last key.
    double duration_s() const;
};

}  // namespace cullis::scene
