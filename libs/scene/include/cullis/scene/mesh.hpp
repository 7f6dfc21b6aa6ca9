#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <vector>

#include "cullis/scene/box.hpp"

namespace cullis::scene {

inline constexpr uint32_t meshlet_max_vertices = 64;
inline constexpr uint32_t meshlet_max_triangles = 124;

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal{0};  ///< Of any length. Zero shades the vertex's triangles flat.
};

/// What textures need of a vertex.
struct Texturing {
    std::array<glm::vec2, 2> uvs{};  ///< With (0, 0) at an image's top left corner.
    /// As in glTF: the direction of rising u, and the bitangent's sign. Zero takes them from the triangle's UVs.
    glm::vec4 tangent{0};
};

/// Indexed triangles of one material, counter-clockwise from the front: what the cooker takes.
struct Primitive {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;     ///< Three a triangle, each below `vertices.size()`.
    uint32_t material = 0;             ///< An index into the scene's materials.
    std::vector<Texturing> texturing;  ///< One a vertex, or none.
};

/// Three corners, each counted from its meshlet's first vertex.
using Triangle = std::array<uint8_t, 3>;

/// A few neighbouring triangles of one primitive, with their own copy of each vertex they use.
struct Meshlet {
    uint32_t first_vertex;
    uint32_t first_triangle;
    uint16_t vertex_count;
    uint16_t triangle_count;
    uint32_t material;
    Box bounds;  ///< Of its vertices, exactly.
};

/// Cooked geometry. A mesh may have no meshlets; then its bounds are empty.
struct Mesh {
    std::string name;
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<Meshlet> meshlets;
    Box bounds;                        ///< Of `vertices`, exactly.
    std::vector<Texturing> texturing;  ///< One a vertex, or none if no primitive has any.
};

/// Cuts primitives into meshlets, in the primitives' order, on all cores. The result does not depend on the number
/// of cores. Throws on an index out of range or a position that is not finite.
Mesh cook(std::span<const Primitive> primitives);

}  // namespace cullis::scene
