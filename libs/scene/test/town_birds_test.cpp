#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <ranges>

#include "cullis/error.hpp"
#include "cullis/scene/built_in.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::scene {
namespace {

constexpr uint32_t bird_count = 10'000;
constexpr double frame_s = 1.0 / 60;

const Scene& town() {
    static const Scene scene = make_built_in("town", {.crowd = true}).value_or(Scene{});
    return scene;
}

auto bird_ids() {
    const auto end = static_cast<uint32_t>(town().instances.size());
    return std::views::iota(end - bird_count, end);
}

std::vector<Affine> birds_at(Pose& pose, double time_s) {
    pose.seek(time_s);
    std::vector<Affine> birds;
    for (const uint32_t id : bird_ids()) birds.push_back(pose.world_from_mesh(id));
    return birds;
}

TEST(TownBirds, ComeAfterTheTownsInstancesAndLeaveItsFlightAsLong) {
    for (const std::string_view name : {"town", "town-night"}) {
        const Scene without = make_built_in(name).value_or(Scene{});
        const Scene with = make_built_in(name, {.crowd = true}).value_or(Scene{});
        ASSERT_EQ(with.instances.size(), without.instances.size() + bird_count);
        EXPECT_TRUE(std::ranges::equal(without.instances, with.instances | std::views::take(without.instances.size()),
                                       {}, &Instance::node_from_mesh, &Instance::node_from_mesh));
        ASSERT_EQ(with.animations.size(), 1);
        EXPECT_EQ(with.animations[0].duration_s(), without.animations.at(0).duration_s());
    }
}

TEST(TownBirds, AreAllThatMovesAndEachHasAProxyOfAFewTriangles) {
    Pose pose(town(), &town().animations.at(0));
    EXPECT_TRUE(std::ranges::equal(pose.seek(frame_s), bird_ids()));
    ASSERT_EQ(town().shadow_proxies.size(), 1);
    const auto [mesh, proxy] = town().shadow_proxies[0];
    for (const uint32_t id : bird_ids()) ASSERT_EQ(town().instances[id].mesh, mesh);
    EXPECT_EQ(town().meshes.at(mesh).triangles.size(), 40);
    EXPECT_EQ(town().meshes.at(proxy).triangles.size(), 4);
}

TEST(TownBirds, FlyHeadFirstAndUprightAboveTheStreet) {
    Pose pose(town(), &town().animations.at(0));
    for (const int frame : {0, 77, 250, 431, 598}) {
        const std::vector<Affine> before = birds_at(pose, frame * frame_s);
        const std::vector<Affine> after = birds_at(pose, (frame + 1) * frame_s);
        for (const auto& [from, to] : std::views::zip(before, after)) {
            ASSERT_GT(glm::dot(glm::normalize(to[3] - from[3]), glm::normalize(-from[2])), 0.9);
            ASSERT_GT(from[1].y, 0);
            ASSERT_GT(glm::determinant(glm::dmat3(from)), 0);
            ASSERT_GT(from[3].y, 8);
        }
    }
}

TEST(TownBirds, EndTheirLapsWhereTheyBegan) {
    Pose pose(town(), &town().animations.at(0));
    const std::vector<Affine> first = birds_at(pose, 0);
    const std::vector<Affine> last = birds_at(pose, town().animations[0].duration_s());
    for (const auto& [from, to] : std::views::zip(first, last)) ASSERT_LT(glm::distance(from[3], to[3]), 1e-3);
}

TEST(TownBirds, AreRefusedByOtherScenes) {
    try {
        make_built_in("orrery", {.crowd = true});
        FAIL();
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), Error::Kind::input);
        EXPECT_STREQ(error.what(), "orrery has no crowd: only town and town-night do");
    }
}

}  // namespace
}  // namespace cullis::scene
