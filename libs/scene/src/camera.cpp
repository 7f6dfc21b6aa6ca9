#include "cullis/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "cullis/error.hpp"
#include "finite.hpp"

namespace cullis::scene {
namespace {

/// Enough to show a model's top as well as its sides.
constexpr double framing_elevation_rad = 25 * std::numbers::pi / 180;

/// Rounding leaves about 1e-16 in a cross product of unit vectors; from this length on, its direction is still good
/// to a float's precision.
constexpr double least_sine = 1e-9;

/// Three decimals move each entry by up to 5e-4, and so a product of two unit columns by up to 2 * sqrt(3) * 5e-4.
constexpr double most_rounding = 2e-3;
/// Far below a float's precision, and far above a double's.
constexpr double no_rounding = 1e-12;

void require(bool holds, const char* fault) {
    if (!holds) throw Error(Error::Kind::input, fault);
}

glm::dvec3 unit_up(const glm::dvec3& up) {
    const glm::dvec3 unit = glm::normalize(up);
    require(is_finite(unit), "the camera's up direction must be finite and not zero");
    return unit;
}

/// How far from a sphere's centre the lens must be to see all of it.
double framing_distance(double radius, const Lens& lens, double aspect) {
    if (lens.kind == Lens::Kind::orthographic) return 2 * radius + lens.near;
    const double narrower_half_fov_rad = std::atan(std::tan(lens.vertical_fov_rad / 2) * std::min(aspect, 1.0));
    return std::max(radius / std::sin(narrower_half_fov_rad), radius + lens.near);
}

/// Whether every product of two columns is that close to what it is in a rotation.
bool is_orthonormal(const glm::dmat3& matrix, double tolerance) {
    const glm::dmat3 excess = glm::transpose(matrix) * matrix - glm::dmat3(1);
    const auto is_small = [&](const glm::dvec3& column) {
        return glm::all(glm::lessThanEqual(glm::abs(column), glm::dvec3(tolerance)));
    };
    return is_small(excess[0]) && is_small(excess[1]) && is_small(excess[2]);
}

}  // namespace

glm::dmat4 Lens::clip_from_view(double aspect) const {
    const double half_height = kind == Kind::perspective ? std::tan(vertical_fov_rad / 2) : height / 2;
    glm::dmat4 matrix(0);
    matrix[0][0] = 1 / (half_height * aspect * pixel_aspect);
    matrix[1][1] = -1 / half_height;
    if (kind == Kind::perspective) {
        matrix[2][0] = -principal_point.x;
        matrix[2][1] = -principal_point.y;
        matrix[3][2] = near;
        matrix[2][3] = -1;
    } else {
        matrix[2][2] = 1 / (far - near);
        matrix[3][2] = far / (far - near);
        matrix[3][3] = 1;
    }
    return matrix;
}

double Lens::distance_at(double depth) const {
    return kind == Kind::perspective ? near / depth : std::lerp(far, near, depth);
}

void Lens::validate() const {
    require(std::isfinite(pixel_aspect) && pixel_aspect > 0, "a pixel's aspect ratio must be finite and above 0");
    if (kind == Kind::perspective) {
        require(vertical_fov_rad > 0 && vertical_fov_rad < std::numbers::pi,
                "the field of view must be between 0 and 180 degrees");
        require(std::isfinite(near) && near >= 1e-20, "the near distance must be finite and at least 1e-20");
        require(is_finite(glm::dvec3(principal_point, 0)), "the principal point must be finite");
    } else {
        require(std::isfinite(height) && height > 0, "an orthographic view's height must be finite and above 0");
        require(std::isfinite(near) && near >= 0, "the near distance must be finite and not negative");
        require(std::isfinite(far) && far > near, "the far distance must be finite and beyond the near distance");
    }
}

Lens lens_of(const Pinhole& pinhole, const PixelGrid& grid) {
    const glm::dvec2 from_corner = glm::dvec2(pinhole.cx, pinhole.cy) + (0.5 - grid.first_centre);
    return {.vertical_fov_rad = 2 * std::atan(grid.size.y / (2 * pinhole.fy)),
            .principal_point = 2.0 * from_corner / grid.size - 1.0,
            .pixel_aspect = pinhole.fy / pinhole.fx};
}

Pinhole pinhole_of(const Lens& lens, const PixelGrid& grid) {
    const double fy = grid.size.y / (2 * std::tan(lens.vertical_fov_rad / 2));
    const glm::dvec2 centre = (lens.principal_point + 1.0) * grid.size / 2.0 - (0.5 - grid.first_centre);
    return {.fx = fy / lens.pixel_aspect, .fy = fy, .cx = centre.x, .cy = centre.y};
}

glm::dmat3 nearest_rotation(glm::dmat3 matrix) {
    require(is_orthonormal(matrix, most_rounding),
            "the pose is not rigid: it scales or shears, or was rounded to fewer than 3 decimals");
    require(glm::determinant(matrix) > 0, "the pose is not rigid: it mirrors");
    // Newton's iteration for the polar decomposition, which squares the error at each step.
    while (!is_orthonormal(matrix, no_rounding)) matrix = (matrix + glm::transpose(glm::inverse(matrix))) / 2.0;
    return matrix;
}

Camera look_at(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up, const Lens& lens) {
    require(is_finite(eye) && is_finite(target), "the camera's eye and target must be finite");
    const glm::dvec3 back = glm::normalize(eye - target);
    require(is_finite(back), "the camera's eye and target are the same point");
    const glm::dvec3 across = glm::cross(unit_up(up), back);
    require(glm::length(across) >= least_sine, "the camera looks along its up direction");
    const glm::dvec3 right = glm::normalize(across);
    return {.eye = eye, .world_from_view = {right, glm::cross(back, right), back}, .lens = lens};
}

glm::dvec3 framing_eye(const WorldBox& bounds, const Lens& lens, double aspect, const glm::dvec3& up,
                       double orbit_rad) {
    const WorldBox unit_box{glm::dvec3(-0.5), glm::dvec3(0.5)};
    const WorldBox& box = bounds.empty() ? unit_box : bounds;
    const double radius = glm::length((box.min == box.max ? unit_box : box).half_extent());

    // The orbit starts in front: at +z, as glTF has it, or at -y, as the programs have it whose up is z.
    const glm::dvec3 zenith = unit_up(up);
    const glm::dvec3 front_axis = std::abs(zenith.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, -1, 0);
    const glm::dvec3 right = glm::normalize(glm::cross(zenith, front_axis));
    const glm::dvec3 level = std::cos(orbit_rad) * glm::cross(right, zenith) + std::sin(orbit_rad) * right;
    const glm::dvec3 direction = std::cos(framing_elevation_rad) * level + std::sin(framing_elevation_rad) * zenith;
    return box.centre() + framing_distance(radius, lens, aspect) * direction;
}

}  // namespace cullis::scene
