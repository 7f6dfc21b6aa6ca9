#include <gtest/gtest.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>
#include <ranges>
#include <string_view>

#include "cullis/scene/built_in.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::scene {
namespace {

constexpr int frame_count = 600;
constexpr double frames_per_second = 60;

Scene make_town() {
    return make_built_in("town").value_or(Scene{});
}

const Scene& town() {
    static const Scene scene = make_town();
    return scene;
}

std::vector<Camera> flight() {
    Pose pose(town(), &town().animations.at(0));
    std::vector<Camera> cameras;
    for (int frame = 0; frame < frame_count; ++frame) {
        pose.seek(frame / frames_per_second);
        cameras.push_back(pose.camera(0));
    }
    return cameras;
}

/// Around the origins of all instances of a mesh.
Box spread_of(std::string_view mesh) {
    Box box;
    for (const Instance& instance : town().instances) {
        if (town().meshes[instance.mesh].name == mesh) box.include(instance.node_from_mesh[3]);
    }
    return box;
}

bool contains(const Box& box, const glm::vec3& point) {
    return glm::all(glm::greaterThanEqual(point, box.min)) && glm::all(glm::lessThanEqual(point, box.max));
}

TEST(Town, HasAQuarterOfAMillionInstancesOfAFewMeshes) {
    EXPECT_NEAR(static_cast<double>(town().instances.size()), 250'000, 5'000);
    EXPECT_GE(town().meshes.size(), 10);
    EXPECT_LE(town().meshes.size(), 20);
}

TEST(Town, HasTenToTwelveMillionTriangles) {
    size_t triangles = 0;
    for (const Instance& instance : town().instances) triangles += town().meshes[instance.mesh].triangles.size();
    EXPECT_GE(triangles, 10'000'000);
    EXPECT_LE(triangles, 12'000'000);
}

TEST(Town, EveryMeshIsUsedAndHas12To200Triangles) {
    for (const Mesh& mesh : town().meshes) {
        EXPECT_GE(mesh.triangles.size(), 12) << mesh.name;
        EXPECT_LE(mesh.triangles.size(), 200) << mesh.name;
        EXPECT_FALSE(spread_of(mesh.name).empty()) << mesh.name;
    }
}

TEST(Town, ItsRoofsCoverAboutAKilometreSquare) {
    const glm::vec3 extent_m = 2.0F * spread_of("roof").half_extent();
    EXPECT_NEAR(extent_m.x, 1000, 75);
    EXPECT_NEAR(extent_m.z, 1000, 75);
}

TEST(Town, InstancesFollowTheirNodesAndNoneIsMirroredOrFlat) {
    EXPECT_TRUE(std::ranges::is_sorted(town().instances, {}, &Instance::node));
    for (const Instance& instance : town().instances) {
        ASSERT_LT(instance.node, town().nodes.size());
        ASSERT_TRUE(instance.material == none || instance.material < town().materials.size());
        ASSERT_GT(glm::determinant(glm::mat3(instance.node_from_mesh)), 0);
    }
}

TEST(Town, IsTheSameEveryTime) {
    EXPECT_TRUE(std::ranges::equal(town().instances, make_town().instances, [](const Instance& a, const Instance& b) {
        return a.node == b.node && a.mesh == b.mesh && a.material == b.material && a.node_from_mesh == b.node_from_mesh;
    }));
}

TEST(Town, TheFlightTakes600FramesFromTheStreetToAboveTheRoofs) {
    const std::vector<Camera> cameras = flight();
    EXPECT_NEAR(town().animations.at(0).duration_s(), (frame_count - 1) / frames_per_second, 1e-6);
    EXPECT_NEAR(cameras.front().eye.y, 2, 0.5);
    EXPECT_GT(cameras.back().eye.y, 2 * spread_of("roof").max.y);
}

TEST(Town, TheFlightHasNoJerks) {
    for (const auto& [before, now, after] : flight() | std::views::adjacent<3>) {
        ASSERT_LT(glm::length(after.eye - 2.0 * now.eye + before.eye), 0.05);
        ASSERT_LT(glm::length(after.world_from_view[2] - now.world_from_view[2]), glm::radians(0.75));
    }
}

TEST(Town, TheCameraNeverEntersAnInstancesBounds) {
    const std::vector<Camera> cameras = flight();
    const Pose pose(town());
    for (uint32_t id = 0; id < town().instances.size(); ++id) {
        const Instance& instance = town().instances[id];
        const Mesh& mesh = town().meshes[instance.mesh];
        const glm::mat4 mesh_from_world = glm::inverse(glm::mat4(pose.world_from_mesh(id)));
        for (const Camera& camera : cameras) {
            ASSERT_FALSE(contains(mesh.bounds, mesh_from_world * glm::vec4(camera.eye, 1)))
                << mesh.name << " in " << town().nodes[instance.node].name;
        }
    }
}

}  // namespace
}  // namespace cullis::scene
