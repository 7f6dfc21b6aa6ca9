#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

enum class Shading { flat, smooth };

/// Gathers simple shapes into one primitive for each material. All triangles face outwards.
class Shapes {
public:
    /// Sets the material of the shapes that follow. It starts as 0.
    void use(uint32_t material) { material_ = material; }

    /// Sets the transform of the shapes that follow. It must not mirror.
    void place(const glm::mat4& mesh_from_shape) { mesh_from_shape_ = mesh_from_shape; }

    /// The corners run counter-clockwise, seen from the front.
    void quad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d);

    void box(const glm::vec3& min, const glm::vec3& max);

    /// Extrudes a counter-clockwise outline in x and y from `back_z` up to `front_z`. The ends are fans, so the
    /// outline's first point must see all the others.
    void prism(const std::vector<glm::vec2>& outline, float back_z, float front_z);

    /// Turns a profile of (radius, height) points, listed from the bottom, about y. A radius of 0 closes an end.
    /// The middle of a side faces +x.
    void lathe(const std::vector<glm::vec2>& profile, uint32_t sides, Shading shading = Shading::flat);

    /// Has `2 * sides * (bands - 1)` triangles.
    void sphere(const glm::vec3& centre, const glm::vec3& radii, uint32_t sides, uint32_t bands,
                Shading shading = Shading::flat);

    Mesh cooked(std::string name) const;

private:
    Primitive& primitive();
    uint32_t add_vertex(const glm::vec3& position, const glm::vec3& normal = glm::vec3(0));
    void add_triangle(uint32_t a, uint32_t b, uint32_t c);

    std::vector<Primitive> primitives_;
    uint32_t material_ = 0;
    glm::mat4 mesh_from_shape_{1};
};

}  // namespace cullis::scene
