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

/// What textures need of a vertex, and its own colour.
struct Texturing {
    std::array<glm::vec2, 2> uvs{};  ///< With (0, 0) at an image's top left corner.
    /// As in glTF: the direction of rising u, and the bitangent's sign. Zero takes them from the triangle's UVs.
    glm::vec4 tangent{0};
    glm::vec4 colour{1};  ///< Multiplies the base colour and its alpha. In linear light, from 0 to 1.
};

/// A joint's share in placing a vertex. A vertex's weights are not negative, and add up to 1.
struct Influence {
    uint32_t joint;
    float weight;
};

/// What a morph target adds to a vertex, at a weight of 1. It adds to a normal and a tangent of unit length.
struct Displacement {
    uint32_t target;
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec3 tangent{0};
};

/// How vertices follow morph targets, and then joints. A vertex lists only those that move it.
struct Deformation {
    /// Where a vertex's items start. They end where the next vertex's start.
    struct Starts {
        uint32_t influence = 0;
        uint32_t displacement = 0;
    };

    std::vector<Starts> starts;  ///< One a vertex and one more; or none, if nothing deforms.
    std::vector<Influence> influences;
    std::vector<Displacement> displacements;

    bool empty() const { return starts.empty(); }
};

/// Indexed triangles of one material, counter-clockwise from the front: what the cooker takes.
struct Primitive {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;     ///< Three a triangle, each below `vertices.size()`.
    uint32_t material = 0;             ///< An index into the scene's materials.
    std::vector<Texturing> texturing;  ///< One a vertex, or none.
    Deformation deformation;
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
    Deformation deformation;           ///< Empty if nothing moves any vertex.
    /// One more than the highest joint, and than the highest target, that `deformation` names.
    uint32_t joint_count = 0;
    uint32_t target_count = 0;
    /// For each of its joints, in rising order, which of a skin's that is; or none, if they are the skin's first. A
    /// mesh that follows a few joints of a large skin then costs only those to pose.
    std::vector<uint32_t> skin_joints;

    uint32_t skin_joint(uint32_t joint) const { return skin_joints.empty() ? joint : skin_joints[joint]; }
};

/// Cuts primitives into meshlets, in the primitives' order, on all cores. The result does not depend on the number
/// of cores. Throws on an index out of range, a position or displacement that is not finite, runs that do not
/// cover a deformation's items in order, or joint weights that are negative or do not add up to 1.
Mesh cook(std::span<const Primitive> primitives);

}  // namespace cullis::scene
