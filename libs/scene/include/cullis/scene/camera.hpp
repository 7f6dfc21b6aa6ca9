#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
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
    /// Perspective only: where the view axis meets the image, from -1 at its left or top edge to 1 at the other.
    glm::dvec2 principal_point{0};
    /// A pixel's width over its height.
    double pixel_aspect = 1;

    /// To Vulkan's clip space, whose y points down, with reversed depth: 1 at the near plane and 0 at the far end.
    glm::dmat4 clip_from_view(double aspect) const;

    /// The distance along the view axis at which a surface has the given depth, which is above 0.
    double distance_at(double depth) const;

    /// Throws unless the lens's numbers are finite and in range.
    void validate() const;
};

/// A perspective lens as computer vision states it, in pixels. x runs to the right and y down.
struct Pinhole {
    double fx = 1;
    double fy = 1;
    double cx = 0;
    double cy = 0;
};

/// The pixels that a Pinhole counts in.
struct PixelGrid {
    glm::dvec2 size{1};
    /// Both coordinates of the centre of the top left pixel: 0 for OpenCV, and 0.5 for COLMAP.
    double first_centre = 0.5;
};

Lens lens_of(const Pinhole& pinhole, const PixelGrid& grid);
Pinhole pinhole_of(const Lens& lens, const PixelGrid& grid);

/// View space is glTF's: x right, y up, looking down -z.
struct Camera {
    glm::dvec3 eye{0};
    glm::dmat3 world_from_view{1};  ///< A rotation.
    Lens lens{};
};

/// The rotation that a matrix was before it was rounded, to as few as three decimals. One that is a rotation to a
/// double's precision is returned as it is. Throws if the matrix scales, shears or mirrors.
glm::dmat3 nearest_rotation(glm::dmat3 matrix);

/// Throws if `eye` is `target`, or if `up` is zero or parallel to the line between them.
Camera look_at(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up, const Lens& lens = {});

/// Where a camera stands to see all of `bounds` through `lens` from a little above, when it has orbited their centre
/// by `orbit_rad` about `up`. The distance is the same at every angle. Empty bounds count as a unit box at the origin.
glm::dvec3 framing_eye(const WorldBox& bounds, const Lens& lens, double aspect, const glm::dvec3& up, double orbit_rad);

}  // namespace cullis::scene
