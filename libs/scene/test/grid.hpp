#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// Appends `side` by `side` squares.
inline void add_grid(Primitive& primitive, uint32_t side, glm::vec3 origin = {}, float pitch = 1) {
    const auto base = static_cast<uint32_t>(primitive.vertices.size());
    for (uint32_t y = 0; y <= side; ++y) {
        for (uint32_t x = 0; x <= side; ++x) {
            primitive.vertices.push_back({origin + pitch * glm::vec3(x, y, 0), glm::vec3(x % 3, 0, 1)});
            const uint32_t a = base + y * (side + 1) + x;
            const uint32_t b = a + side + 1;
            if (x < side && y < side) primitive.indices.insert(primitive.indices.end(), {a, a + 1, b + 1, a, b + 1, b});
        }
    }
}

inline Primitive grid(uint32_t side, float pitch = 1) {
    Primitive primitive;
    add_grid(primitive, side, {}, pitch);
    return primitive;
}

/// The same triangles with a vertex for each corner.
inline Primitive unindexed(const Primitive& welded) {
    Primitive soup;
    for (const uint32_t index : welded.indices) {
        soup.indices.push_back(static_cast<uint32_t>(soup.vertices.size()));
        soup.vertices.push_back(welded.vertices[index]);
    }
    return soup;
}

inline Mesh cook_one(const Primitive& primitive) {
    return cook({&primitive, 1});
}

template <typename Item>
bool same_bytes(const std::vector<Item>& a, const std::vector<Item>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

}  // namespace cullis::scene
