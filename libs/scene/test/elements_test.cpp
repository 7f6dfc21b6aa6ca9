#include "cullis/scene/elements.hpp"

#include <gtest/gtest.h>

#include "cullis/error.hpp"

namespace cullis::scene {
namespace {

/// A storey with a door of two nameless parts and a wall; then a roof, and a nameless root. All but the first two
/// nodes have an instance.
Scene building() {
    Scene scene{.nodes = {{"Storey"}, {"Door [12]", 0}, {"", 1}, {"", 1}, {"Wall:Brick:3", 0}, {"Roof"}, {""}}};
    for (uint32_t node = 2; node < scene.nodes.size(); ++node) scene.instances.push_back({.node = node});
    return scene;
}

TEST(Elements, a_part_belongs_to_its_nearest_named_ancestor_with_all_below_it) {
    const Scene scene = building();
    EXPECT_EQ(nearest_named(scene, 3), 1U);
    EXPECT_EQ(nearest_named(scene, 4), 4U);
    EXPECT_EQ(nearest_named(scene, 6), none);
    const auto below = [&](uint32_t node) { return std::ranges::to<std::vector>(instances_below(scene, node)); };
    EXPECT_EQ(below(1), (std::vector{0U, 1U}));
    EXPECT_EQ(below(0), (std::vector{0U, 1U, 2U}));
    EXPECT_EQ(below(6), (std::vector{4U}));
}

TEST(Elements, only_a_star_is_special_in_a_pattern) {
    const auto named = [](const std::vector<std::string>& patterns) { return instances_named(building(), patterns); };
    EXPECT_EQ(named({"Door [12]", "Roof"}), (std::vector{true, true, false, true, false}));
    EXPECT_EQ(named({"W*:B*k:*"}), (std::vector{false, false, true, false, false}));
    EXPECT_EQ(named({"*oo*"}), (std::vector{true, true, false, true, false}));
    for (const char* stranger : {"Door", "Roo*oof", "*x*", "roof"}) EXPECT_THROW(named({stranger}), Error) << stranger;
}

}  // namespace
}  // namespace cullis::scene
