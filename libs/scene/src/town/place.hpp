#pragma once

#include <glm/ext/matrix_transform.hpp>
#include <glm/mat4x4.hpp>
#include <numbers>

namespace cullis::scene::town {

inline constexpr float quarter_turn_rad = std::numbers::pi_v<float> / 2;

/// A frame of reference, from which others are reached in its own terms: x to the right, y up, z to the front.
struct Place {
    glm::mat4 matrix{1};

    Place at(float x, float y, float z) const { return {glm::translate(matrix, {x, y, z})}; }
    Place turned(float about_y_rad) const { return {glm::rotate(matrix, about_y_rad, {0, 1, 0})}; }
    Place tilted(float about_x_rad) const { return {glm::rotate(matrix, about_x_rad, {1, 0, 0})}; }
    Place sized(float x, float y, float z) const { return {glm::scale(matrix, {x, y, z})}; }
    Place sized(float scale) const { return sized(scale, scale, scale); }

    glm::vec3 origin() const { return matrix[3]; }
};

/// One side of a plot. Its place is in the middle, and faces out.
struct Edge {
    Place place;
    float length_m;
};

/// A rectangle of level ground, or the footprint of a building.
struct Plot {
    Place centre;
    float width_m;
    float depth_m;

    /// Sides 0 to 3 face +z, +x, -z and -x.
    Edge edge(int side) const {
        const bool across = side % 2 == 0;
        return {centre.turned(quarter_turn_rad * static_cast<float>(side)).at(0, 0, (across ? depth_m : width_m) / 2),
                across ? width_m : depth_m};
    }

    Plot grown(float margin_m) const { return {centre, width_m + 2 * margin_m, depth_m + 2 * margin_m}; }
    Plot raised(float height_m) const { return {centre.at(0, height_m, 0), width_m, depth_m}; }

    /// Stretches a unit model over the plot.
    Place filled(float height_m) const { return centre.sized(width_m, height_m, depth_m); }
};

/// Cuts an edge into equal parts about `spacing_m` long, and calls `visit` with the middle of each.
template <typename Visit>
void along(const Edge& edge, float spacing_m, Visit visit) {
    const int count = static_cast<int>(edge.length_m / spacing_m + 0.25F);
    for (int part = 0; part < count; ++part) {
        const float share = (static_cast<float>(part) + 0.5F) / static_cast<float>(count);
        visit(edge.place.at((share - 0.5F) * edge.length_m, 0, 0));
    }
}

}  // namespace cullis::scene::town
