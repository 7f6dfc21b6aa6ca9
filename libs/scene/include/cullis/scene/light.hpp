#pragma once

#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

namespace cullis::scene {

/// A light of KHR_lights_punctual. It is at the origin of its own space, and shines along -z.
struct Light {
    enum class Kind { directional, point, spot };

    Kind kind = Kind::point;
    /// Colour times intensity: the irradiance that it gives, at a distance of 1 unless it is directional. The built-in
    /// sun's is 2.1.
    glm::vec3 intensity{1};
    /// Above 0. It fades to nothing at this distance, which no transform scales.
    float range = std::numeric_limits<float>::infinity();
    /// A spot fades between these angles from its axis.
    float inner_cone_rad = 0;
    float outer_cone_rad = std::numbers::pi_v<float> / 4;
};

}  // namespace cullis::scene
