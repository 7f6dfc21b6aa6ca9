#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cullis/scene/mesh.hpp"
#include "gltf/accessors.hpp"

namespace cullis::scene::gltf {

/// With glTF's codes.
enum class Topology { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Four joints of each vertex, and their weights.
struct JointSet {
    const Accessor* joints = nullptr;
    const Accessor* weights = nullptr;

    bool operator==(const JointSet&) const = default;
};

/// What a morph target adds to each vertex. Each is optional.
struct MorphTarget {
    const Accessor* positions = nullptr;
    const Accessor* normals = nullptr;
    const Accessor* tangents = nullptr;

    bool operator==(const MorphTarget&) const = default;
};

/// A primitive of triangles whose data is still in the file's buffers.
struct FilePrimitive {
    Topology topology = Topology::triangles;
    const Accessor* positions = nullptr;
    const Accessor* indices = nullptr;  ///< If any.
    uint32_t material = 0;
    bool textured = false;     ///< Its material has a texture, so it gets texturing, of zeros if the file has none.
    uint32_t joint_count = 0;  ///< Of the smallest skin that it is used with, or 0 if it is not skinned.

    // Each is optional, and has as many elements as there are positions.
    const Accessor* normals = nullptr;
    const Accessor* tangents = nullptr;
    const Accessor* colours = nullptr;
    std::array<const Accessor*, 2> uvs{};
    std::vector<JointSet> joint_sets;
    std::vector<MorphTarget> targets;

    /// Keeps alive those of the accessors that are not the file's own, but decoded from Draco.
    std::vector<std::shared_ptr<const Accessor>> decoded;

    /// Corners that are left over after the last whole triangle are passed over, as graphics APIs do.
    size_t triangle_count() const;

    /// How many vertices `decode` gives.
    size_t vertex_count() const;

    /// As a list of triangles, with normals and tangents of unit length or zero.
    Primitive decode() const;

    bool operator==(const FilePrimitive&) const = default;
};

/// Which of the file's vertices a decoded primitive has.
struct VertexChoice {
    size_t count = 0;
    std::span<const uint32_t> picked;  ///< If empty, it has them all, in order.

    size_t operator[](size_t vertex) const { return picked.empty() ? vertex : picked[vertex]; }
};

}  // namespace cullis::scene::gltf
