#include "host.hpp"

namespace cullis::cull {
namespace {

using Slots = std::vector<uint32_t>;

class FullLevel : public testing::GpuTest {
protected:
    static constexpr VkExtent2D extent{128, 128};

    /// At depth 0.5, over the columns left of one.
    static std::vector<float> wall_up_to(size_t end_column) {
        std::vector<float> depth(size_t{extent.width} * extent.height);
        for (size_t i = 0; i < depth.size(); ++i) depth[i] = i % extent.width < end_column ? 0.5F : 0;
        return depth;
    }

    static Slots meshlets_of(const Listed& listed) {
        Slots meshlets;
        for (const Record& record : listed.records[0]) meshlets.push_back(record.meshlet);
        return meshlets;
    }

    Boxes boxes;
    Camera camera = pixel_camera(extent);
};

TEST_F(FullLevel, each_meshlet_has_its_own_frustum_test_occlusion_test_and_history) {
    // Three meshlets in a row: off the image, behind the wall, and past its edge.
    boxes.add(boxes.add_mesh({0, 0, 0}), box_between({-100, 60, 0.2}, {100, 70, 0.3}));
    for (size_t i = 0; i < 3; ++i) {
        boxes.meshlets[i].bounds_min[0] = std::array{-1.0F, 0.1F, 0.9F}[i];
        boxes.meshlets[i].bounds_max[0] = std::array{-0.5F, 0.3F, 1.0F}[i];
    }
    Host host(device, Level::full, boxes.limits(extent));
    EXPECT_EQ(meshlets_of(host.run(boxes, camera, wall_up_to(64)).phases[0]), (Slots{1, 2}));

    const Culled behind_wall = host.run(boxes, camera, wall_up_to(64));
    EXPECT_EQ(meshlets_of(behind_wall.phases[0]), Slots{2});
    EXPECT_EQ(meshlets_of(behind_wall.phases[1]), Slots{});

    const Culled wall_gone = host.run(boxes, camera);
    EXPECT_EQ(meshlets_of(wall_gone.phases[0]), Slots{2});
    EXPECT_EQ(meshlets_of(wall_gone.phases[1]), Slots{1});
    EXPECT_EQ(wall_gone.phases[0].result.instances_drawn + wall_gone.phases[1].result.instances_drawn, 1U);
}

TEST_F(FullLevel, it_hides_what_four_coarse_texels_cannot) {
    boxes.add(boxes.add_mesh(), box_between({54.1, 20.1, 0.2}, {69.9, 35.9, 0.3}));
    EXPECT_EQ(Host(device, Level::instances, boxes.limits(extent)).run(boxes, camera, wall_up_to(72)).phases[1].slots(),
              Slots{0});
    EXPECT_EQ(Host(device, Level::full, boxes.limits(extent)).run(boxes, camera, wall_up_to(72)).phases[1].slots(),
              Slots{});
}

TEST_F(FullLevel, what_covers_no_sample_is_dropped_if_the_samples_are_known) {
    const uint32_t mesh = boxes.add_mesh();
    boxes.add(mesh, box_between({9.45, 9.45, 0.2}, {9.55, 9.55, 0.3}));  // about the centre
    boxes.add(mesh, box_between({9.8, 9.3, 0.2}, {9.9, 9.4, 0.3}));      // about the second of four samples
    boxes.add(mesh, box_between({9.502, 9.0, 0.2}, {9.6, 9.9, 0.3}));    // snapping may bring it to the centre
    boxes.add(mesh, box_between({9.0, 9.0, 0.2}, {9.3, 9.5, 0.3}));
    for (const auto& [samples, expected] : {std::pair{0U, Slots{0, 1, 2, 3}}, {1U, Slots{0, 2}}, {4U, Slots{1}}}) {
        camera.samples = samples;
        EXPECT_EQ(Host(device, Level::full, boxes.limits(extent)).run(boxes, camera).phases[1].slots(), expected);
    }
}

TEST_F(FullLevel, after_a_cut_phase_one_draws_what_is_large_and_stops_once_it_is_found_hidden) {
    const uint32_t mesh = boxes.add_mesh();
    boxes.add(mesh, box_between({10, 10, 0.2}, {14, 14, 0.3}));
    boxes.add(mesh, box_between({10, 10, 0.2}, {100, 100, 0.3}));
    Host host(device, Level::full, boxes.limits(extent));
    EXPECT_EQ(host.run(boxes, camera, wall_up_to(128)).phases[0].slots(), Slots{1});
    EXPECT_EQ(host.run(boxes, camera, wall_up_to(128)).phases[0].slots(), Slots{});
    EXPECT_EQ(host.run(boxes, camera, wall_up_to(128)).phases[0].slots(), Slots{});
}

}  // namespace
}  // namespace cullis::cull
