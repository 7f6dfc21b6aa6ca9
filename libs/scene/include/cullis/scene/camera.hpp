#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include "cullis/scene/box.hpp"

namespace cullis::scene {

/// How view space maps to the image. The image's aspect ratio sets the width of the view.
struct Lens {
    enum class Kind { perspective, orthographic };

    Kind kind = Kind::perspective;
    double vertical_fov_rad = glm::radians(45.0);  ///< Perspective only.
    double height = 1;                             ///< Orthographic only: of the view, in scene units.
    double near = 0.1;                             ///< Positive; an orthographic lens may have 0.
    double far = 1000;                             ///< Orthographic only. A perspective lens has no far plane.

    /// To Vulkan's clip space, whose y points down, with reversed depth: 1 at the near plane and 0 at the far end.
    glm::dmat4 clip_from_view(double aspect) const;

    /// The distance along the view axis at which a surface has the given depth, which is above 0.
    double distance_at(double depth) const;

    /// Throws unless the lens's numbers are finite and in range.
    void validate() const;
};

/// View space is glTF's: x right, y up, looking down -z.
struct Camera {
    glm::dvec3 eye{0};
    glm::dmat3 world_from_view{1};  ///< A rotation.
    Lens lens{};
};

/// Throws if `eye` is `target`, or if `up` is zero or parallel to the line between them.
Camera look_at(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up, const Lens& lens = {});

/// Where a camera stands to see all of `bounds` through `lens` from a little above, when it has orbited their centre
/// by `orbit_rad` about `up`. The distance is the same at every angle. Empty bounds count as a unit box at the origin.
glm::dvec3 framing_eye(const WorldBox& bounds, const Lens& lens, double aspect, const glm::dvec3& up, double orbit_rad);

}  // namespace cullis::scene
