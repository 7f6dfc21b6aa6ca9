#include "host.hpp"

namespace cullis::cull {
namespace {

using Slots = std::vector<uint32_t>;

class Draws : public testing::GpuTest {
protected:
    /// Slots 0 to 5 are in the bins 0, 1, 2, 0, 1, 2.
    Draws() {
        boxes.material_bins = {0, 1, 2};
        for (uint32_t slot = 0; slot < 6; ++slot) boxes.add(boxes.add_mesh({slot % 3}), ahead);
    }

    Boxes boxes;
    std::array<Bin, 3> bins{Bin{}, Bin{}, Bin{.occludes = false}};
    glm::dmat4 ahead = box_between({2, 2, 0.4}, {6, 6, 0.5});
    glm::dmat4 aside = box_between({12, 2, 0.4}, {16, 6, 0.5});
    Camera camera = pixel_camera({8, 8});
};

TEST_F(Draws, each_bin_and_phase_has_its_own_draws_with_the_hosts_arguments) {
    Host host(device, Level::instances, boxes.limits({8, 8}), bins, Output::draws);
    boxes.move(0, aside);
    host.run(boxes, camera);
    boxes.move(0, ahead);
    const Culled culled = host.run(boxes, camera);

    const auto by_bin = [](const Listed& listed) {
        return std::array{listed.slots(0), listed.slots(1), listed.slots(2)};
    };
    EXPECT_EQ(by_bin(culled.phases[0]), (std::array{Slots{3}, Slots{1, 4}, Slots{}}));
    EXPECT_EQ(by_bin(culled.phases[1]), (std::array{Slots{0}, Slots{}, Slots{2, 5}}));
    const Draw draw = culled.phases[0].draws[1][1];
    EXPECT_EQ((std::array{draw.index_count, draw.instance_count, draw.first_instance}), (std::array{36U, 1U, 1004U}));
    EXPECT_EQ(culled.phases[1].result.instances_drawn, 3U);
    EXPECT_EQ(culled.phases[1].result.triangles_drawn, 36U);
}

TEST_F(Draws, an_empty_slot_or_another_views_object_is_not_drawn_even_with_culling_off) {
    boxes.instances[0].mesh = none;
    boxes.instances[1].view_mask = 0b101;
    boxes.instances[4].view_mask = 0b110;
    camera.view_mask = 0b010;
    const Listed listed =
        Host(device, Level::off, boxes.limits({8, 8}), bins, Output::draws).run(boxes, camera).phases[0];
    EXPECT_EQ(listed.slots(0), Slots{3});
    EXPECT_EQ(listed.slots(1), Slots{4});
}

TEST_F(Draws, a_full_bin_keeps_its_first_and_counts_the_rest_and_the_others_are_whole) {
    ViewLimits limits = boxes.limits({8, 8});
    limits.bin_capacities[0] = 1;
    const Culled culled = Host(device, Level::frustum, limits, bins, Output::draws).run(boxes, camera);
    EXPECT_EQ(culled.phases[0].slots(0), Slots{0});
    EXPECT_EQ(culled.phases[0].slots(1), (Slots{1, 4}));
    EXPECT_EQ(culled.instances_overflowed, 1U);
}

TEST_F(Draws, with_depth_clamped_neither_end_of_the_depth_range_culls) {
    boxes.move(0, box_between({2, 2, 1.5}, {6, 6, 2}));
    boxes.move(3, box_between({2, 2, -2}, {6, 6, -1}));
    Host host(device, Level::frustum, boxes.limits({8, 8}), bins, Output::draws);
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots(0), Slots{});
    camera.depth_clamp = true;
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots(0), (Slots{0, 3}));
}

}  // namespace
}  // namespace cullis::cull
