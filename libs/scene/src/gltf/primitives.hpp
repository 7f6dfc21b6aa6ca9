#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cullis/scene/mesh.hpp"
#include "gltf/accessors.hpp"

namespace cullis::scene::gltf {

/// With glTF's codes.
enum class Topology { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// A primitive of triangles whose data is still in the file's buffers.
struct FilePrimitive {
    Topology topology = Topology::triangles;
    const Accessor* positions = nullptr;
    const Accessor* indices = nullptr;  ///< If any.
    uint32_t material = 0;
    bool textured = false;  ///< Its material has a texture, so it gets texturing, of zeros if the file has none.

    // Each is optional, and has as many elements as there are positions.
    const Accessor* normals = nullptr;
    const Accessor* tangents = nullptr;
    std::array<const Accessor*, 2> uvs{};

    /// Corners that are left over after the last whole triangle are passed over, as graphics APIs do.
    size_t triangle_count() const;

    /// As a list of triangles, with normals and tangents of unit length or zero.
    Primitive decode() const;

    bool operator==(const FilePrimitive&) const = default;
};

}  // namespace cullis::scene::gltf
