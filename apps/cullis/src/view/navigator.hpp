#pragma once

#include <glm/vec2.hpp>

#include "options.hpp"

namespace cullis::app {

/// The point that a camera sees at a place in its image, from (-1, -1) at the top left to (1, 1), at a reversed depth.
glm::dvec3 unproject(const scene::Camera& camera, double aspect, const glm::dvec2& place, double depth);

/// A camera that a person steers, and that stays upright. Each move is in proportion to the distance of what it is
/// focused on, so a scene of millimetres handles as one of kilometres does.
class Navigator {
public:
    enum class Side { top, front, right };

    /// Starts from `camera`, without any roll. `bounds` are the scene's, and `bulk` those without its strays. Both have
    /// a size.
    Navigator(const scene::Camera& camera, const glm::dvec3& up, const scene::WorldBox& bounds,
              const scene::WorldBox& bulk);

    /// Exactly what a Shot makes of `sightline` and the lens.
    scene::Camera camera() const;
    Sightline sightline() const;
    /// The point at a place in the image that is as far ahead as the focus.
    glm::dvec3 point_at(const glm::dvec2& place, double aspect) const;

    /// Changes the pace of later moves, and nothing that is seen.
    void focus_on(const glm::dvec3& point);

    /// Turns the view to the right and upwards, while `pivot` keeps its place in the image.
    void orbit(const glm::dvec3& pivot, const glm::dvec2& turn_rad);
    /// Drags what is in focus to the right and upwards, by shares of the image's height.
    void pan(const glm::dvec2& shift);
    /// Multiplies the distance to `point`, which keeps its place in the image. It passes through what is very near.
    void zoom(const glm::dvec3& point, double factor);
    /// Moves to the right, towards the sky and ahead, by multiples of the distance to the focus.
    void fly(const glm::dvec3& step);

    /// Fills the view with `box`. An empty one changes nothing. It keeps the direction, but from inside the box it
    /// comes out looking down.
    void frame(const scene::WorldBox& box, double aspect);
    /// An orthographic view that the box fills.
    void look_from(Side side, const scene::WorldBox& box, double aspect);
    /// Keeps the size in the image of what is in focus.
    void toggle_orthographic();

private:
    bool is_orthographic() const { return lens_.kind == scene::Lens::Kind::orthographic; }
    glm::dmat3 world_from_view() const;
    glm::dvec3 forward() const;
    /// A perspective view's height at a distance of 1.
    double spread() const;
    /// The view's height at the focus.
    double height() const;
    /// The distance from which a perspective view would have that height.
    double pace() const { return height() / spread(); }
    /// Looks at `target` from where the view has that height. An orthographic one stands clear of the bulk.
    void stand_back(const glm::dvec3& target, double view_height);
    void move_to(const glm::dvec3& eye);

    glm::dvec3 up_;
    glm::dvec3 zenith_;
    scene::WorldBox bounds_;
    scene::WorldBox bulk_;
    scene::Lens lens_;
    glm::dvec3 eye_;
    /// Level, and of length 1.
    glm::dvec3 heading_;
    double pitch_rad_;
    /// Along the view axis.
    double focus_distance_;
};

}  // namespace cullis::app
