#include <glm/ext/matrix_transform.hpp>

#include "host.hpp"

namespace cullis::cull {
namespace {

using Indices = std::vector<uint32_t>;

class Packed : public testing::GpuTest {
protected:
    Host make_host(Level level, std::span<const Bin> bins = one_bin) {
        return {device, level, boxes.limits({64, 64}), bins, Output::packed_indices};
    }

    Boxes boxes;
    uint32_t mesh = boxes.add_mesh();
    /// Its front, its left side and its top face the camera.
    glm::dmat4 ahead = box_between({2, -3, -11}, {3, -2, -10});
    glm::dmat4 behind = box_between({2, -3, 10}, {3, -2, 11});
    Camera camera = camera_at({0, 0, 0}, perspective(45, 1, 0.1), {64, 64});
};

TEST_F(Packed, an_index_is_its_record_above_six_bits_of_vertex_and_a_mirror_swaps_two_corners) {
    boxes.add(mesh, ahead);
    boxes.add(mesh, glm::scale(ahead, {1, -1, 1}));
    const Indices indices = make_host(Level::frustum).run(boxes, camera).phases[0].packed_indices[0];
    ASSERT_EQ(indices.size(), 72U);
    EXPECT_EQ(Indices(indices.begin(), indices.begin() + 6), (Indices{0, 4, 6, 0, 6, 2}));
    EXPECT_EQ(Indices(indices.begin() + 36, indices.begin() + 42), (Indices{64, 70, 68, 64, 66, 70}));
}

TEST_F(Packed, phase_two_follows_phase_one_in_one_buffer_and_each_is_in_slot_order) {
    for (int slot = 0; slot < 1000; ++slot) boxes.add(mesh, slot % 3 == 0 ? behind : ahead);
    Host host = make_host(Level::instances);
    host.run(boxes, camera);
    for (int slot = 0; slot < 1000; slot += 3) boxes.move(slot, ahead);
    const Culled culled = host.run(boxes, camera);

    EXPECT_EQ(culled.phases[0].result.packed_draws[0].first_index, 0U);
    EXPECT_EQ(culled.phases[1].result.packed_draws[0].first_index, 666U * 36);
    EXPECT_EQ(culled.phases[1].result.packed_draws[0].index_count, 334U * 36);
    Indices all = culled.phases[0].packed_indices[0];
    all.append_range(culled.phases[1].packed_indices[0]);
    for (size_t i = 0; i < all.size(); ++i) ASSERT_EQ(all[i] >> meshlet_vertex_bits, i / 36);
    for (const Listed& phase : culled.phases) EXPECT_TRUE(std::ranges::is_sorted(phase.slots()));
}

TEST_F(Packed, once_phase_one_has_filled_the_memory_phase_two_overflows_and_more_memory_keeps_history) {
    for (int slot = 0; slot < 10; ++slot) boxes.add(mesh, slot == 0 ? behind : ahead);
    Host host = make_host(Level::instances);
    host.run(boxes, camera);
    boxes.move(0, ahead);
    host.owned().make_room(device, 8 * triangles_per_box + 5);

    const Culled cramped = host.run(boxes, camera);
    EXPECT_EQ(cramped.phases[0].packed_indices[0].size(), 8U * 36);
    EXPECT_EQ(cramped.phases[0].result.instances_drawn, 8U);
    EXPECT_EQ(cramped.phases[1].packed_indices[0].size(), 0U);
    EXPECT_EQ(cramped.instances_overflowed, 2U);
    const uint32_t wanted = cramped.phases[0].result.triangles_wanted + cramped.phases[1].result.triangles_wanted;
    EXPECT_EQ(wanted, 10 * triangles_per_box);

    host.owned().make_room(device, wanted);
    EXPECT_EQ(host.run(boxes, camera).phases[0].result.instances_drawn, 10U);
}

TEST_F(Packed, the_full_level_drops_back_faces_only_in_bins_that_cull_them_mirrored_or_not) {
    boxes.material_bins = {0, 1};
    boxes.add(mesh, ahead);
    boxes.add(mesh, glm::scale(ahead, {-1, 1, 1}));
    boxes.add(mesh, ahead, 1);
    const std::array bins{Bin{.culls_back_faces = true}, Bin{}};
    const Listed listed = make_host(Level::full, bins).run(boxes, camera).phases[1];

    // The faces -x, +y and +z; mirrored in x, the face +x stands where -x did.
    const Indices plain{0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6};
    ASSERT_EQ(listed.packed_indices[0].size(), 2 * plain.size());
    EXPECT_TRUE(std::ranges::equal(std::span(listed.packed_indices[0]).first(plain.size()), plain));
    EXPECT_EQ(listed.packed_indices[0][plain.size()], 64U + 1);
    EXPECT_EQ(listed.packed_indices[1].size(), 36U);
}

TEST_F(Packed, the_full_level_drops_triangles_between_samples_and_off_the_screen) {
    camera = pixel_camera({64, 64});
    camera.samples = 1;
    // One sample is in the first box, in one half of its front and of its back. The second hangs off the left.
    // Neither is large enough to be drawn as an occluder, so both come in phase two.
    boxes.add(mesh, box_between({10.4, 10.1, 0.4}, {11.2, 10.7, 0.5}));
    boxes.add(mesh, box_between({-2, 20.1, 0.4}, {5.2, 25.3, 0.5}));
    const Indices indices = make_host(Level::full).run(boxes, camera).phases[1].packed_indices[0];
    const auto triangles_of = [&](uint32_t record) {
        return std::ranges::count(indices, record, [](uint32_t index) { return index >> meshlet_vertex_bits; }) / 3;
    };
    EXPECT_EQ(triangles_of(0), 2);
    EXPECT_EQ(triangles_of(1), 8);  // all that cross the edge stay; the left side is off it, and the right has no area
}

}  // namespace
}  // namespace cullis::cull
