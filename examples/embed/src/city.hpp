// What the engine draws: a grid of streets with houses, trees and traffic.
#pragma once

#include <cstdint>
#include <vector>

#include "maths.hpp"

/// Objects that share a pipeline and an index buffer, in the order of drawing. Glass is blended, so it is last.
enum Batch : uint32_t { solids, plants, glass, batch_count };

enum ViewMask : uint32_t { seen_by_camera = 1, seen_by_sun = 2 };

struct Mesh {
    uint32_t index_count = 0;
    uint32_t first_index = 0;
    int32_t vertex_offset = 0;
    Vec3 bounds_min{};
    Vec3 bounds_max{};
};

template <typename Index>
struct Geometry {
    std::vector<Vec3> vertices;
    std::vector<Index> indices;
};

struct Object {
    Mesh mesh;
    Batch batch = solids;
    Mat4 world_from_mesh{};
    Vec4 colour{};
    bool has_windows = false;
    uint32_t view_mask = seen_by_camera | seen_by_sun;
    /// Along z.
    float speed_m_per_s = 0;
};

struct City {
    City();

    /// Moves the traffic and the eye.
    void advance(float seconds);

    /// For solids and glass.
    Geometry<uint16_t> boxes;
    /// For plants.
    Geometry<uint32_t> trees;
    std::vector<Object> objects;
    Vec3 eye{-3, 10, 184};
};
