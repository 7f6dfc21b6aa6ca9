#include <set>
#include <tuple>

#include "host.hpp"

namespace cullis::cull {
namespace {

using Slots = std::vector<uint32_t>;

class Bins : public testing::GpuTest {
protected:
    ViewLimits limits() const { return boxes.limits({8, 8}); }

    Boxes boxes;
    glm::dmat4 ahead = box_between({-1, -1, -11}, {1, 1, -10});
    glm::dmat4 behind = box_between({-1, -1, 10}, {1, 1, 11});
    Camera camera = camera_at({0, 0, 0}, perspective(45, 1, 0.1), {8, 8});
};

TEST_F(Bins, each_holds_the_records_of_its_effective_materials_in_slot_order) {
    const std::array<Bin, max_bins> bins{};
    boxes.material_bins = {2, 0, 31, 2, 7};
    boxes.add_mesh({0, 1, 1, 2});
    boxes.add_mesh({3});
    boxes.add_mesh({});

    // Enough placed meshlets for several groups of blocks.
    testing::Random random(2);
    using Entry = std::tuple<uint32_t, uint32_t, uint32_t>;
    std::array<std::vector<Entry>, max_bins> expected;
    for (uint32_t slot = 0; slot < 30'000; ++slot) {
        const uint32_t mesh = random.below(3);
        const uint32_t material = random.below(4) == 0 ? random.below(5) : none;
        const bool shown = random.below(3) != 0;
        boxes.add(mesh, shown ? ahead : behind, material);
        for (uint32_t i = 0; shown && i < boxes.meshes[mesh].meshlet_count; ++i) {
            const uint32_t meshlet = boxes.meshes[mesh].first_meshlet + i;
            const uint32_t effective = material == none ? boxes.meshlets[meshlet].material : material;
            expected[boxes.material_bins[effective]].emplace_back(slot, meshlet, effective);
        }
    }

    const Listed listed = Host(device, Level::frustum, limits(), bins).run(boxes, camera).phases[0];
    for (uint32_t bin = 0; bin < max_bins; ++bin) {
        std::vector<Entry> entries;
        for (const Record& record : listed.records[bin])
            entries.emplace_back(record.slot, record.meshlet, record.material);
        EXPECT_EQ(entries, expected[bin]) << "bin " << bin;
    }
}

TEST_F(Bins, one_that_does_not_occlude_is_listed_once_in_phase_two_and_is_itself_culled) {
    const std::array bins{Bin{.occludes = true}, Bin{.occludes = false}};
    boxes.material_bins = {0, 1};
    boxes.add(boxes.add_mesh({0, 1}), ahead);
    boxes.add(boxes.add_mesh({1}), ahead);
    Host host(device, Level::instances, limits(), bins);
    host.run(boxes, camera);

    const Culled seen = host.run(boxes, camera);
    EXPECT_EQ(seen.phases[0].slots(0), Slots{0});
    EXPECT_EQ(seen.phases[0].slots(1), Slots{});
    EXPECT_EQ(seen.phases[1].slots(0), Slots{});
    EXPECT_EQ(seen.phases[1].slots(1), (Slots{0, 1}));
    EXPECT_EQ(seen.phases[1].result.bins[0].first, 1U);
    EXPECT_EQ(seen.phases[0].result.instances_drawn, 1U);
    EXPECT_EQ(seen.phases[1].result.instances_drawn, 1U);

    const Culled hidden = host.run(boxes, camera, std::vector<float>(64, 0.5F));
    EXPECT_EQ(hidden.phases[1].slots(1), Slots{});
}

TEST_F(Bins, one_mesh_of_seventy_thousand_meshlets_is_listed_whole) {
    boxes.add(boxes.add_mesh(Slots(70'000, 0)), ahead);
    const Listed listed = Host(device, Level::frustum, limits()).run(boxes, camera).phases[0];
    ASSERT_EQ(listed.records[0].size(), 70'000U);
    for (uint32_t i = 0; i < 70'000; ++i) ASSERT_EQ(listed.records[0][i].meshlet, i);
    EXPECT_EQ(listed.result.instances_drawn, 1U);
}

TEST_F(Bins, an_unordered_list_holds_what_an_ordered_one_does_for_meshes_of_every_size) {
    const std::array bins{Bin{}, Bin{}, Bin{.occludes = false}};
    boxes.material_bins = {0, 1, 2};
    for (const Slots& materials : {Slots{0}, Slots{1, 1, 1}, Slots{0, 1}, Slots{2}, Slots(37, 1), Slots(5000, 0)}) {
        boxes.add_mesh(materials);
    }
    testing::Random random(8);
    for (uint32_t slot = 0; slot < 3000; ++slot) boxes.add(slot % 500 == 9 ? 5 : random.below(5), behind);
    Host ordered(device, Level::instances, limits(), bins);
    Host unordered(device, Level::instances, limits(), bins, Output::unordered_records);

    const auto summary = [&](const Listed& listed) {
        std::multiset<std::array<uint32_t, 3>> records{
            {none, listed.result.instances_drawn, listed.result.triangles_drawn}};
        for (uint32_t bin = 0; bin < bins.size(); ++bin) {
            for (const Record& record : listed.records[bin]) records.insert({bin, record.slot, record.meshlet});
        }
        return records;
    };
    for (int frame = 0; frame < 4; ++frame) {
        for (uint32_t slot = 0; slot < 3000; ++slot) boxes.move(slot, random.below(3) == 0 ? behind : ahead);
        const Culled expected = ordered.run(boxes, camera);
        const Culled culled = unordered.run(boxes, camera);
        EXPECT_GT(summary(expected.phases[1]).size(), 1000U);
        for (size_t phase = 0; phase < 2; ++phase)
            EXPECT_TRUE(summary(culled.phases[phase]) == summary(expected.phases[phase]));
    }
}

TEST_F(Bins, a_block_that_is_out_of_view_is_not_read_until_it_changes_or_comes_into_view) {
    const uint32_t mesh = boxes.add_mesh();
    const glm::dmat4 far_behind = box_between({-1, -1, 100'010}, {1, 1, 100'011});
    for (uint32_t slot = 0; slot < 600; ++slot) boxes.add(mesh, slot == 0 ? ahead : far_behind);
    boxes.block_revisions = {0, 0, 0};
    Host host(device, Level::frustum, limits());
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots(), Slots{0});

    // Moving a slot without saying so shows which blocks are read.
    for (const uint32_t slot : {1, 300, 599}) boxes.move(slot, ahead);
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots(), (Slots{0, 1}));
    ++boxes.block_revisions[2];
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(host.run(boxes, camera).phases[0].slots(), (Slots{0, 1, 599}));

    camera.origin = {0, 0, 100'010.11};  // which leaves the far boxes a centimetre past the near plane
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots().size(), 600U);
}

TEST_F(Bins, an_empty_scene_lists_nothing) {
    const Culled culled = Host(device, Level::instances, limits()).run(boxes, camera);
    for (const Listed& phase : culled.phases) EXPECT_EQ(phase.result.bins[0].count, 0U);
    EXPECT_EQ(culled.instances_overflowed, 0U);
}

TEST_F(Bins, past_either_limit_what_fits_is_listed_in_slot_order_and_the_rest_is_counted) {
    const uint32_t mesh = boxes.add_mesh({0, 0});
    for (int i = 0; i < 600; ++i) boxes.add(mesh, ahead);
    Slots fitting;
    for (uint32_t record = 0; record < 1000; ++record) fitting.push_back(record / 2);

    for (const ViewLimits& tight : {ViewLimits{{8, 8}, 600, 1200, {1000}}, ViewLimits{{8, 8}, 600, 1000}}) {
        const Culled culled = Host(device, Level::frustum, tight).run(boxes, camera);
        EXPECT_EQ(culled.phases[0].slots(), fitting);
        EXPECT_EQ(culled.phases[0].result.instances_drawn, 500U);
        EXPECT_EQ(culled.instances_overflowed, 100U);
    }
}

TEST_F(Bins, a_meshlet_total_past_32_bits_saturates_and_overflows) {
    const uint32_t small = boxes.add_mesh({0, 0, 0, 0});
    const uint32_t huge = boxes.add_mesh({});
    boxes.meshes[huge].meshlet_count = 1U << 31;
    boxes.add(small, ahead);
    for (int i = 0; i < 2; ++i) boxes.add(huge, behind);
    boxes.add(small, ahead);  // a sum that wrapped would number it 4 to 7

    const Culled culled = Host(device, Level::frustum, {{8, 8}, 4, 8}).run(boxes, camera);
    EXPECT_EQ(culled.phases[0].slots(), (Slots{0, 0, 0, 0}));
    EXPECT_EQ(culled.instances_overflowed, 1U);
}

}  // namespace
}  // namespace cullis::cull
