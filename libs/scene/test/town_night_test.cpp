#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <ranges>

#include "cullis/scene/built_in.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::scene {
namespace {

const Scene& night() {
    static const Scene scene = make_built_in("town-night").value_or(Scene{});
    return scene;
}

TEST(TownNight, HasTheMoonAndThenTenThousandLightsOfShortRange) {
    ASSERT_EQ(night().lights.size(), 1 + 10'000);
    EXPECT_EQ(night().lights[0].light.kind, Light::Kind::directional);
    EXPECT_LT(night().daylight, 0.2);
    for (const auto& [node, light] : night().lights | std::views::drop(1)) {
        ASSERT_NE(light.kind, Light::Kind::directional);
        ASSERT_GE(light.range, 6);
        ASSERT_LE(light.range, 18);
    }
}

TEST(TownNight, KeepsEveryInstanceOfTheDayInItsPlace) {
    const Scene day = make_built_in("town").value_or(Scene{});
    EXPECT_TRUE(day.lights.empty());
    EXPECT_TRUE(std::ranges::equal(day.instances, night().instances, [&](const Instance& a, const Instance& b) {
        return a.node == b.node && a.node_from_mesh == b.node_from_mesh &&
               day.meshes[a.mesh].triangles == night().meshes[b.mesh].triangles;
    }));
}

TEST(TownNight, TheHighStreetIsInRangeOfAFewLightsAtATime) {
    const Pose pose(night());
    std::vector<int> counts;
    for (int z_m = 340; z_m < 520; z_m += 3) {
        for (const int x_m : {-8, -3, 0, 3, 8}) {
            int& count = counts.emplace_back();
            for (uint32_t index = 1; index < night().lights.size(); ++index) {
                const double distance_m = glm::distance(pose.world_from_light(index)[3], glm::dvec3(x_m, 0, z_m));
                if (distance_m < night().lights[index].light.range) ++count;
            }
        }
    }
    std::ranges::sort(counts);
    EXPECT_GE(counts[counts.size() / 4], 3);
    EXPECT_LE(counts[3 * counts.size() / 4], 8);
}

}  // namespace
}  // namespace cullis::scene
