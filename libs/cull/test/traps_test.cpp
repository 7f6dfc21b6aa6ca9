// Faults that other cullers have shipped, of the kinds that only a host can provoke. libs/render/test/traps has the
// rest.
#include <glm/ext/matrix_transform.hpp>

#include "drawing_host.hpp"

namespace cullis::cull {
namespace {

/// Each way from the origin there is a wall, with a box in front of it and one behind.
Boxes walled_room() {
    Boxes boxes;
    const uint32_t mesh = boxes.add_mesh();
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 ahead(0);
        ahead[face / 2] = face % 2 == 0 ? 1 : -1;
        const auto add = [&](double distance, const glm::dvec3& half_size) {
            boxes.add(mesh, box_between(distance * ahead - half_size, distance * ahead + half_size));
        };
        add(4, glm::dvec3(0.2 + 0.1 * face));
        add(10, 6.0 - 5.9 * glm::abs(ahead));
        add(20, glm::dvec3(1));
    }
    return boxes;
}

Camera looking(const glm::dvec3& ahead, const VkViewport& viewport, double fov_deg = 90) {
    const glm::dmat4 view_from_world = glm::lookAt(glm::dvec3(0), ahead, {ahead.y, ahead.z, ahead.x});
    Camera camera = camera_at({0, 0, 0}, perspective(fov_deg, 1, 0.1) * view_from_world, {});
    camera.viewport = viewport;
    camera.samples = 1;
    return camera;
}

class HostTrap : public testing::GpuTest, public ::testing::WithParamInterface<Output> {
protected:
    OwnedView make_view(const Culler& culler, VkExtent2D extent) {
        OwnedView view(device, culler, boxes.limits(extent));
        if (GetParam() == Output::packed_indices) view.make_room(device, uploaded.scene.slot_count * triangles_per_box);
        return view;
    }

    /// Plays frames of some cameras, a view each, all in one command buffer. Each must be as it is with no culling,
    /// and in the end draw the box ahead and, unless that fills the image, the wall.
    void play(VkExtent2D extent, std::span<OwnedView> views, std::span<const Camera> cameras) {
        const DrawingHost host(device, {GetParam(), VK_FORMAT_D32_SFLOAT, 1, extent, VK_COMPARE_OP_GREATER, false});
        const DepthImage depth = or_throw(full.make_depth_image(host.depth_info()));
        const DepthImage unread_depth = or_throw(off.make_depth_image(host.depth_info()));
        OwnedView plain = make_view(off, extent);

        VkCommandBuffer commands = device.begin();
        std::vector<Drawn> unculled;
        for (const Camera& camera : cameras)
            unculled.push_back(host.record(commands, off, unread_depth, plain.view, uploaded, camera));
        std::vector<Drawn> culled;
        for (size_t i = 0; i < 3 * cameras.size(); ++i) {
            const size_t view = i % cameras.size();
            culled.push_back(host.record(commands, full, depth, views[view].view, uploaded, cameras[view]));
        }
        device.wait(device.submit());

        for (size_t i = 0; i < culled.size(); ++i) {
            EXPECT_TRUE(std::ranges::equal(culled[i].depth.bytes(), unculled[i % cameras.size()].depth.bytes())) << i;
            EXPECT_TRUE(std::ranges::equal(culled[i].seen.bytes(), unculled[i % cameras.size()].seen.bytes())) << i;
        }
        for (const Drawn& last : std::span(culled).last(cameras.size())) {
            EXPECT_EQ(last.counts().phases[0].instances_drawn, extent.width > 1 ? 2U : 1U);
            EXPECT_EQ(last.counts().phases[1].instances_drawn, 0U);
        }
        for (const OwnedView& view : views) EXPECT_TRUE(view.guards_are_intact());
    }

    Boxes boxes = walled_room();
    UploadedBoxes uploaded{device, boxes, GetParam()};
    Culler off = or_throw(Culler::create(info_for(device, GetParam(), Level::off)));
    Culler full = or_throw(Culler::create(info_for(device, GetParam(), Level::full)));
};

TEST_P(HostTrap, one_view_serves_a_window_that_is_minimised_shrinks_grows_and_becomes_part_of_a_larger_target) {
    OwnedView view = make_view(full, {1921, 1081});
    const auto play_in = [&](VkExtent2D target, const VkViewport& viewport) {
        SCOPED_TRACE(viewport.width);
        play(target, {&view, 1}, std::array{looking({0, 0, -1}, viewport)});
    };
    play_in({800, 600}, {0, 0, 800, 600, 0, 1});
    EXPECT_EQ(full.record_phase_one(device.begin(), view.view, uploaded.scene, looking({0, 0, -1}, {0, 0, 0, 0, 0, 1})),
              Error::bad_viewport);
    device.submit();
    play_in({1, 1}, {0, 0, 1, 1, 0, 1});
    play_in({1921, 1081}, {0, 0, 1921, 1081, 0, 1});
    play_in({2048, 300}, {1801, 133, 201, 151, 0, 1});
}

TEST_P(HostTrap, six_cube_faces_and_a_camera_in_one_command_buffer_each_keep_their_own_draws) {
    const VkViewport whole{0, 0, 64, 64, 0, 1};
    std::vector<Camera> cameras{looking({0, 0, -1}, whole, 45)};
    for (const glm::dvec3 axis : {glm::dvec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}})
        cameras.insert(cameras.end(), {looking(axis, whole), looking(-axis, whole)});
    std::vector<OwnedView> views;
    while (views.size() < cameras.size()) views.push_back(make_view(full, {64, 64}));
    play({64, 64}, views, cameras);
}

INSTANTIATE_TEST_SUITE_P(Of, HostTrap, ::testing::Values(Output::draws, Output::packed_indices),
                         [](const auto& test) { return test.param == Output::draws ? "draws" : "packed"; });

using CapacityTrap = testing::GpuTest;

TEST_F(CapacityTrap, one_past_any_capacity_loses_one_instance_counts_it_and_writes_nothing_past_the_memory) {
    // What fits fills whole workgroups, so the one more is alone in the next.
    constexpr uint32_t room = 512;
    constexpr VkExtent2D extent{8, 8};
    Boxes boxes;
    boxes.add_mesh();
    while (boxes.instances.size() <= room) boxes.add(0, box_between({1, 1, 0.2}, {7, 7, 0.3}));
    const auto expect_one_lost = [&](Host& host) {
        // Phase two lists the first frame's, and phase one the second's.
        for (int frame = 0; frame < 2; ++frame) {
            const Culled culled = host.run(boxes, pixel_camera(extent));
            EXPECT_EQ(culled.phases[0].result.instances_drawn + culled.phases[1].result.instances_drawn, room);
            EXPECT_EQ(culled.instances_overflowed, 1U);
        }
    };
    for (const Output output : {Output::draws, Output::records, Output::unordered_records, Output::packed_indices}) {
        SCOPED_TRACE(static_cast<int>(output));
        Host short_bin(device, Level::instances, {extent, room + 1, room + 1, {room}}, one_bin, output);
        expect_one_lost(short_bin);
        if (output == Output::draws) continue;
        Host few_meshlets(device, Level::instances, {extent, room + 1, room}, one_bin, output);
        expect_one_lost(few_meshlets);
    }
    Host few_indices(device, Level::instances, boxes.limits(extent), one_bin, Output::packed_indices);
    few_indices.owned().make_room(device, (room + 1) * triangles_per_box - 1);
    expect_one_lost(few_indices);
}

}  // namespace
}  // namespace cullis::cull
