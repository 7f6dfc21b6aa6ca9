#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <numbers>

namespace cullis::scene {
namespace {

/// The point on the unit circle that lies a share of a turn from +x. It is worked out in double, so that rounding to
/// float hides how maths libraries differ.
glm::vec2 on_circle(double turns) {
    const double angle_rad = 2 * std::numbers::pi * turns;
    return {std::cos(angle_rad), std::sin(angle_rad)};
}

/// Points away from the axis, square to the chord between a point's neighbours; or along the axis, at a closed end.
glm::vec2 profile_normal(const std::vector<glm::vec2>& profile, size_t point) {
    const glm::vec2 along = profile[std::min(point + 1, profile.size() - 1)] - profile[point == 0 ? 0 : point - 1];
    return {profile[point].x == 0 ? 0 : along.y, -along.x};
}

}  // namespace

void Shapes::quad(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d) {
    const uint32_t first = add_vertex(a);
    for (const glm::vec3& corner : {b, c, d}) add_vertex(corner);
    add_triangle(first, first + 1, first + 2);
    add_triangle(first, first + 2, first + 3);
}

void Shapes::box(const glm::vec3& min, const glm::vec3& max) {
    prism({{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}}, min.z, max.z);
}

void Shapes::prism(const std::vector<glm::vec2>& outline, float back_z, float front_z) {
    const auto count = static_cast<uint32_t>(outline.size());
    const auto back = static_cast<uint32_t>(primitive().vertices.size());
    const uint32_t front = back + count;
    for (const float z : {back_z, front_z}) {
        for (const glm::vec2& point : outline) add_vertex({point, z});
    }
    for (uint32_t point = 0; point < count; ++point) {
        const uint32_t next = (point + 1) % count;
        add_triangle(back + point, back + next, front + next);
        add_triangle(back + point, front + next, front + point);
    }
    for (uint32_t point = 1; point + 1 < count; ++point) {
        add_triangle(front, front + point, front + point + 1);
        add_triangle(back, back + point + 1, back + point);
    }
}

void Shapes::lathe(const std::vector<glm::vec2>& profile, uint32_t sides, Shading shading) {
    const auto first = static_cast<uint32_t>(primitive().vertices.size());
    for (size_t point = 0; point < profile.size(); ++point) {
        const glm::vec2 normal = shading == Shading::smooth ? profile_normal(profile, point) : glm::vec2(0);
        for (uint32_t side = 0; side < sides; ++side) {
            const glm::vec2 out = on_circle((side + 0.5) / sides);
            const auto turned = [&](glm::vec2 v) { return glm::vec3(v.x * out.x, v.y, -v.x * out.y); };
            add_vertex(turned(profile[point]), turned(normal));
        }
    }
    for (uint32_t band = 0; band + 1 < profile.size(); ++band) {
        const uint32_t below = first + band * sides;
        const uint32_t above = below + sides;
        for (uint32_t side = 0; side < sides; ++side) {
            const uint32_t next = (side + 1) % sides;
            if (profile[band].x > 0) add_triangle(below + side, below + next, above + next);
            if (profile[band + 1].x > 0) add_triangle(below + side, above + next, above + side);
        }
    }
}

void Shapes::sphere(const glm::vec3& centre, const glm::vec3& radii, uint32_t sides, uint32_t bands, Shading shading) {
    std::vector<glm::vec2> profile{{0, -1}};
    for (uint32_t band = 1; band < bands; ++band) profile.push_back(on_circle(0.5 * band / bands - 0.25));
    profile.emplace_back(0, 1);

    const glm::mat4 mesh_from_shape = mesh_from_shape_;
    place(glm::scale(glm::translate(mesh_from_shape, centre), radii));
    lathe(profile, sides, shading);
    place(mesh_from_shape);
}

Mesh Shapes::cooked(std::string name) const {
    Mesh mesh = cook(primitives_);
    mesh.name = std::move(name);
    return mesh;
}

Primitive& Shapes::primitive() {
    const auto found = std::ranges::find(primitives_, material_, &Primitive::material);
    return found != primitives_.end() ? *found : primitives_.emplace_back(Primitive{.material = material_});
}

uint32_t Shapes::add_vertex(const glm::vec3& position, const glm::vec3& normal) {
    std::vector<Vertex>& vertices = primitive().vertices;
    vertices.push_back({.position = glm::vec3(mesh_from_shape_ * glm::vec4(position, 1)),
                        .normal = glm::inverseTranspose(glm::mat3(mesh_from_shape_)) * normal});
    return static_cast<uint32_t>(vertices.size() - 1);
}

void Shapes::add_triangle(uint32_t a, uint32_t b, uint32_t c) {
    std::vector<uint32_t>& indices = primitive().indices;
    indices.insert(indices.end(), {a, b, c});
}

}  // namespace cullis::scene
