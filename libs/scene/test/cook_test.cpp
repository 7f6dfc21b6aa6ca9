#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

#include "cullis/error.hpp"
#include "cullis/scene/mesh.hpp"
#include "grid.hpp"

namespace cullis::scene {
namespace {

/// Three whole vertices, starting at the least so that equal triangles of equal winding compare equal.
using Face = std::array<std::array<float, 6>, 3>;

Face face_of(const Vertex& a, const Vertex& b, const Vertex& c) {
    auto face = std::bit_cast<Face>(std::array{a, b, c});
    std::ranges::rotate(face, std::ranges::min_element(face));
    return face;
}

std::vector<Face> sorted_faces(const Primitive& primitive) {
    std::vector<Face> faces;
    const auto corner = [&](size_t i) { return primitive.vertices[primitive.indices[i]]; };
    for (size_t i = 0; i < primitive.indices.size(); i += 3)
        faces.push_back(face_of(corner(i), corner(i + 1), corner(i + 2)));
    std::ranges::sort(faces);
    return faces;
}

std::vector<Face> sorted_faces(const Mesh& mesh) {
    std::vector<Face> faces;
    for (const Meshlet& meshlet : mesh.meshlets) {
        EXPECT_LE(meshlet.vertex_count, meshlet_max_vertices);
        EXPECT_LE(meshlet.triangle_count, meshlet_max_triangles);
        const Vertex* vertices = &mesh.vertices.at(meshlet.first_vertex);
        for (const auto [a, b, c] : std::span(mesh.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            EXPECT_LT(std::max({a, b, c}), meshlet.vertex_count);
            faces.push_back(face_of(vertices[a], vertices[b], vertices[c]));
        }
    }
    std::ranges::sort(faces);
    return faces;
}

Mesh cook_on(int threads, const Primitive& primitive) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return cook_one(primitive); });
}

TEST(Cook, every_triangle_comes_out_once_with_its_winding) {
    for (const uint32_t side : {1, 7, 8, 40, 200}) {
        const Primitive primitive = grid(side);
        EXPECT_TRUE(sorted_faces(cook_one(primitive)) == sorted_faces(primitive)) << side;
    }
}

TEST(Cook, no_triangle_is_lost_at_any_scale) {
    for (const float pitch : {0.0f, 1e-40f, 1e37f}) {
        const Primitive primitive = grid(20, pitch);
        EXPECT_TRUE(sorted_faces(cook_one(primitive)) == sorted_faces(primitive)) << pitch;
    }
}

TEST(Cook, thousands_of_triangles_at_one_vertex_all_come_out_in_well_filled_meshlets) {
    Primitive fan = grid(70);
    for (size_t corner = 0; corner < fan.indices.size(); corner += 3) fan.indices[corner] = 0;
    Primitive stack = grid(1);
    while (stack.indices.size() < 30'000) stack.indices.insert(stack.indices.end(), {0, 1, 2});
    for (const Primitive& primitive : {fan, stack}) {
        const Mesh mesh = cook_one(primitive);
        EXPECT_TRUE(sorted_faces(mesh) == sorted_faces(primitive));
        EXPECT_GE(mesh.triangles.size() / mesh.meshlets.size(), 30);
    }
}

TEST(Cook, the_result_is_the_same_on_any_number_of_cores) {
    const Primitive primitive = grid(200);
    const Mesh one = cook_on(1, primitive);
    const Mesh many = cook_on(7, primitive);
    EXPECT_TRUE(same_bytes(one.vertices, many.vertices));
    EXPECT_TRUE(same_bytes(one.triangles, many.triangles));
    EXPECT_TRUE(same_bytes(one.meshlets, many.meshlets));
}

TEST(Cook, a_meshlets_bounds_are_exactly_those_of_its_vertices) {
    const Mesh mesh = cook(std::array{grid(2), grid(100)});
    for (const Meshlet& meshlet : mesh.meshlets) {
        Box box;
        for (const Vertex& vertex : std::span(mesh.vertices).subspan(meshlet.first_vertex, meshlet.vertex_count))
            box.include(vertex.position);
        ASSERT_TRUE(meshlet.bounds.min == box.min && meshlet.bounds.max == box.max);
    }
}

TEST(Cook, texturing_stays_with_its_vertex_and_is_the_default_for_primitives_with_none) {
    std::array primitives{grid(3), grid(100), grid(2), grid(20)};
    EXPECT_TRUE(cook(primitives).texturing.empty());
    for (Primitive& primitive : std::span(primitives).subspan(1, 2)) {
        primitive.material = 1;
        for (const auto& [position, normal] : primitive.vertices)
            primitive.texturing.push_back({.uvs = {position, normal}, .tangent = {position, 1}, .colour = {normal, 0}});
    }
    const Mesh mesh = cook(primitives);
    ASSERT_EQ(mesh.texturing.size(), mesh.vertices.size());
    for (const Meshlet& meshlet : mesh.meshlets) {
        for (size_t i = meshlet.first_vertex; i < meshlet.first_vertex + meshlet.vertex_count; ++i) {
            const auto& [position, normal] = mesh.vertices[i];
            const Texturing wanted =
                meshlet.material == 1 ? Texturing{{position, normal}, {position, 1}, {normal, 0}} : Texturing{};
            ASSERT_TRUE(mesh.texturing[i].uvs == wanted.uvs && mesh.texturing[i].tangent == wanted.tangent);
            ASSERT_TRUE(mesh.texturing[i].colour == wanted.colour);
        }
    }
}

TEST(Cook, vertices_that_differ_only_in_texturing_are_not_welded) {
    Primitive seam = grid(1);
    seam.vertices.push_back(seam.vertices[0]);
    seam.indices[0] = 4;
    seam.texturing.resize(5);
    EXPECT_EQ(cook_one(seam).vertices.size(), 4);
    seam.texturing[4].uvs[1].y = 1;
    EXPECT_EQ(cook_one(seam).vertices.size(), 5);
    seam.texturing[4] = {.colour = {1, 1, 1, 0}};
    EXPECT_EQ(cook_one(seam).vertices.size(), 5);
    seam.texturing.pop_back();
    EXPECT_THROW(cook_one(seam), Error);
}

TEST(Cook, unwelded_triangles_fill_their_meshlets) {
    const Primitive soup = unindexed(grid(200));
    // 8 by 8 vertices hold 98 triangles; unwelded, 64 vertices hold 21.
    EXPECT_LT(cook_one(soup).meshlets.size(), 2 * 200 * 200 / 85);
}

TEST(Cook, scattered_pieces_are_gathered_with_their_neighbours) {
    Primitive leaves;
    for (uint32_t i = 0; i < 4096; ++i) {
        const uint32_t cell = i * 2731 % 4096;  // Every cell of a 64 by 64 field, in no spatial order.
        add_grid(leaves, 1, glm::vec3(cell % 64, cell >> 6, 0), 0.5f);
    }
    const Mesh mesh = cook_one(leaves);
    double radii = 0;
    for (const Meshlet& meshlet : mesh.meshlets) {
        Box box;
        for (const Vertex& vertex : std::span(mesh.vertices).subspan(meshlet.first_vertex, meshlet.vertex_count))
            box.include(vertex.position);
        radii += glm::length(box.half_extent());
    }
    // At best, 256 meshlets each hold 4 by 4 leaves within a radius of 2.5. In the given order the radius is over 30.
    EXPECT_LT(mesh.meshlets.size(), 280);
    EXPECT_LT(radii / static_cast<double>(mesh.meshlets.size()), 4);
}

TEST(Cook, primitives_keep_their_order_and_materials) {
    std::array primitives{grid(10), Primitive{}, grid(1)};
    primitives[0].material = 5;
    primitives[2].material = 2;
    const Mesh mesh = cook(primitives);
    ASSERT_GT(mesh.meshlets.size(), 2);
    for (const Meshlet& meshlet : mesh.meshlets) EXPECT_EQ(meshlet.material, &meshlet == &mesh.meshlets.back() ? 2 : 5);
    EXPECT_EQ(mesh.meshlets.back().first_triangle, 200);
}

TEST(Cook, bounds_leave_out_unused_vertices) {
    Primitive primitive = grid(3);
    primitive.vertices.push_back({{100, 100, 100}});
    const Box bounds = cook_one(primitive).bounds;
    EXPECT_TRUE(bounds.min == glm::vec3(0) && bounds.max == glm::vec3(3, 3, 0));
}

TEST(Cook, nothing_gives_an_empty_mesh) {
    EXPECT_TRUE(cook({}).meshlets.empty());
    EXPECT_TRUE(cook_one({}).bounds.empty());
}

TEST(Cook, bad_indices_and_positions_are_refused) {
    const std::vector<Vertex> vertices(3);
    EXPECT_THROW(cook_one({vertices, {0, 1, 3}}), Error);
    EXPECT_THROW(cook_one({vertices, {0, 1}}), Error);
    EXPECT_THROW(cook_one({{{{0, NAN, 0}}}, {0, 0, 0}}), Error);
}

}  // namespace
}  // namespace cullis::scene
