#include <gtest/gtest.h>

#include <cmath>

#include "cullis/error.hpp"
#include "cullis/scene/mesh.hpp"
#include "deformed.hpp"
#include "grid.hpp"

namespace cullis::scene {
namespace {

/// Runs of several lengths that follow from a vertex's place on a grid.
Runs runs_at(const glm::vec3& position) {
    const auto x = static_cast<uint32_t>(position.x);
    const auto y = static_cast<uint32_t>(position.y);
    Runs runs;
    if (x % 3 == 1) runs.influences = {{x, 1}};
    if (x % 3 == 2) runs.influences = {{x, 0.25f}, {y, 0.75f}};
    for (uint32_t target = 0; target < y % 4; ++target)
        runs.displacements.push_back({target, position, 2.0f * position, 3.0f * position});
    return runs;
}

Primitive deformed(Primitive primitive) {
    primitive.material = 1;
    for (const Vertex& vertex : primitive.vertices) append(primitive.deformation, runs_at(vertex.position));
    return primitive;
}

bool has_runs(const Deformation& deformation, size_t vertex, const Runs& wanted) {
    const Deformation::Starts start = deformation.starts.at(vertex);
    const Deformation::Starts end = deformation.starts.at(vertex + 1);
    return same_bytes(
               {deformation.influences.begin() + start.influence, deformation.influences.begin() + end.influence},
               wanted.influences) &&
           same_bytes({deformation.displacements.begin() + start.displacement,
                       deformation.displacements.begin() + end.displacement},
                      wanted.displacements);
}

/// A square whose first corner is given twice, with these runs.
Primitive seam(const Runs& first, const Runs& second) {
    Primitive primitive = grid(1);
    primitive.vertices.push_back(primitive.vertices[0]);
    primitive.indices[0] = 4;
    for (const Runs& runs : {first, Runs{}, Runs{}, Runs{}, second}) append(primitive.deformation, runs);
    return primitive;
}

TEST(CookDeformation, runs_stay_with_their_vertex_and_are_empty_for_primitives_with_none) {
    const Mesh mesh = cook(std::array{grid(3), deformed(grid(101)), grid(20), deformed(grid(2)), grid(1)});
    ASSERT_EQ(mesh.deformation.starts.size(), mesh.vertices.size() + 1);
    EXPECT_EQ(mesh.deformation.starts.back().influence, mesh.deformation.influences.size());
    EXPECT_EQ(mesh.deformation.starts.back().displacement, mesh.deformation.displacements.size());
    for (const Meshlet& meshlet : mesh.meshlets) {
        for (size_t i = meshlet.first_vertex; i < meshlet.first_vertex + meshlet.vertex_count; ++i) {
            const Runs wanted = meshlet.material == 1 ? runs_at(mesh.vertices[i].position) : Runs{};
            ASSERT_TRUE(has_runs(mesh.deformation, i, wanted)) << i;
        }
    }
    EXPECT_EQ(mesh.joint_count, 102);
    EXPECT_EQ(mesh.target_count, 3);
}

TEST(CookDeformation, vertices_are_welded_only_if_their_runs_are_equal) {
    const Runs runs{{{0, 0.25f}, {1, 0.75f}}, {{0, {1, 0, 0}}}};
    const auto vertex_count = [&](const Runs& other) { return cook_one(seam(runs, other)).vertices.size(); };
    EXPECT_EQ(vertex_count(runs), 4);
    EXPECT_EQ(vertex_count({{{0, 0.75f}, {1, 0.25f}}, runs.displacements}), 5);
    EXPECT_EQ(vertex_count({{{0, 0.25f}, {2, 0.75f}}, runs.displacements}), 5);
    EXPECT_EQ(vertex_count({runs.influences, {{1, {1, 0, 0}}}}), 5);
    EXPECT_EQ(vertex_count({runs.influences, {{0, {1, 0, 0}, {0, 0, 0}, {0, 0, 1}}}}), 5);
    EXPECT_EQ(vertex_count({runs.influences, {}}), 5);
}

TEST(CookDeformation, an_unindexed_mesh_cooks_as_its_indexed_twin_does) {
    const Mesh indexed = cook_one(deformed(grid(40)));
    const Mesh soup = cook_one(deformed(unindexed(grid(40))));
    EXPECT_TRUE(same_bytes(soup.vertices, indexed.vertices));
    EXPECT_TRUE(same_bytes(soup.deformation.influences, indexed.deformation.influences));
    EXPECT_TRUE(same_bytes(soup.deformation.displacements, indexed.deformation.displacements));
}

TEST(CookDeformation, a_mesh_whose_used_vertices_nothing_moves_has_none) {
    Primitive primitive = seam({}, {{{7, 1}}, {{3, {1, 0, 0}}}});
    primitive.indices[0] = 0;
    const Mesh mesh = cook_one(primitive);
    EXPECT_TRUE(mesh.deformation.empty());
    EXPECT_EQ(mesh.joint_count, 0);
    EXPECT_EQ(mesh.target_count, 0);
}

TEST(CookDeformation, bad_weights_and_displacements_are_refused) {
    EXPECT_THROW(cook_one(seam({{{0, 0.5f}}}, {})), Error);
    EXPECT_THROW(cook_one(seam({{{0, 2}, {1, -1}}}, {})), Error);
    EXPECT_THROW(cook_one(seam({{{0, NAN}}}, {})), Error);
    EXPECT_THROW(cook_one(seam({{{UINT32_MAX, 1}}}, {})), Error);
    EXPECT_THROW(cook_one(seam({{}, {{UINT32_MAX}}}, {})), Error);
    EXPECT_THROW(cook_one(seam({{}, {{0, {0, 0, 0}, {0, INFINITY, 0}}}}, {})), Error);
}

TEST(CookDeformation, runs_that_do_not_cover_the_items_in_order_are_refused) {
    const auto cook_with = [](std::vector<Deformation::Starts> starts) {
        return cook_one({.vertices = std::vector<Vertex>(2),
                         .indices = {0, 1, 1},
                         .deformation = {std::move(starts), {{0, 1}}, {{0}}}});
    };
    EXPECT_NO_THROW(cook_with({{0, 0}, {1, 0}, {1, 1}}));
    EXPECT_THROW(cook_with({}), Error);
    EXPECT_THROW(cook_with({{0, 0}, {1, 1}}), Error);
    EXPECT_THROW(cook_with({{1, 0}, {1, 0}, {1, 1}}), Error);
    EXPECT_THROW(cook_with({{0, 0}, {1, 9}, {1, 1}}), Error);
    EXPECT_THROW(cook_with({{0, 0}, {1, 0}, {2, 1}}), Error);
}

}  // namespace
}  // namespace cullis::scene
