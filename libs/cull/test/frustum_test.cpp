#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "host.hpp"

namespace cullis::cull {
namespace {

constexpr size_t plane_count = 5;
using Reaches = std::array<double, plane_count>;

/// The oracle: how far a box's eight corners get inside each plane, from world positions, in doubles, with no anchors.
Reaches reaches_of(const glm::dmat4& clip_from_mesh) {
    Reaches reaches;
    reaches.fill(-std::numeric_limits<double>::infinity());
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 p =
            clip_from_mesh * glm::dvec4(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1, 1);
        const Reaches distances{p.w + p.x, p.w - p.x, p.w + p.y, p.w - p.y, p.w - p.z};
        for (size_t plane = 0; plane < plane_count; ++plane)
            reaches[plane] = std::max(reaches[plane], distances[plane]);
    }
    return reaches;
}

/// 1,000 turned and unevenly scaled boxes about a camera 100 km out, with every 97th slot freed.
class Frustum : public testing::GpuTest {
protected:
    Frustum() {
        for (uint32_t meshlets = 1; meshlets <= 3; ++meshlets) boxes.add_mesh(std::vector<uint32_t>(meshlets, 0));
        const glm::dmat4 clip_from_world = clip_from_relative * glm::translate(glm::dmat4(1), -eye);
        while (boxes.instances.size() < 1000) {
            const glm::dmat4 world_from_mesh = random_box();
            const Reaches reaches = reaches_of(clip_from_world * world_from_mesh);
            // So near a plane, rounding and the margin for it may tip the verdict.
            if (std::ranges::any_of(reaches, [](double reach) { return std::abs(reach) < 5e-3; })) continue;
            add(world_from_mesh, reaches);
        }
    }

    glm::dvec3 random_vector(double low, double high) {
        return {random.between(low, high), random.between(low, high), random.between(low, high)};
    }

    glm::dmat4 random_box() {
        // Half gather round the camera, where the near plane is.
        const double spread = random.below(2) == 0 ? 5 : 40;
        const glm::dvec3 centre =
            random_vector(-spread, spread) * glm::dvec3(0.7, 0.5, 0.7) - glm::dvec3(0, 0, spread / 2);
        const glm::dmat4 placed = glm::translate(glm::dmat4(1), eye + glm::dmat3(world_from_view) * centre);
        const glm::dmat4 turned = glm::rotate(placed, random.between(0, 6.3), random_vector(-1, 1));
        return glm::scale(turned, random_vector(0.01, 0.15) * spread);
    }

    void add(const glm::dmat4& world_from_mesh, const Reaches& reaches) {
        const uint32_t mesh = random.below(3);
        const uint32_t slot = boxes.add(mesh, world_from_mesh);
        transforms.push_back(world_from_mesh);
        if (slot % 97 == 0) {
            boxes.instances[slot].mesh = none;
            return;
        }
        const auto planes_outside = std::ranges::count_if(reaches, [](double reach) { return reach < 0; });
        if (planes_outside == 1) ++culled_by_one_plane[std::ranges::min_element(reaches) - reaches.begin()];
        in_use.insert(in_use.end(), mesh + 1, slot);
        if (planes_outside == 0) in_view.insert(in_view.end(), mesh + 1, slot);
        instances_in_view += planes_outside == 0;
    }

    ViewLimits limits() const { return boxes.limits({1280, 720}); }

    testing::Random random{1};
    glm::dvec3 eye{100'000.3, 12.7, -70'000.9};
    glm::dmat4 world_from_view = glm::rotate(glm::dmat4(1), 0.9, glm::dvec3(0.3, 1, 0.2));
    glm::dmat4 clip_from_relative = perspective(45, 16.0 / 9, 2) * glm::transpose(world_from_view);
    Camera camera = camera_at(eye, clip_from_relative, {1280, 720});

    Boxes boxes;
    std::vector<glm::dmat4> transforms;
    /// Slots, once for each meshlet.
    std::vector<uint32_t> in_use;
    std::vector<uint32_t> in_view;
    uint32_t instances_in_view = 0;
    std::array<int, plane_count> culled_by_one_plane{};
};

TEST_F(Frustum, the_list_is_exactly_the_oracles_in_slot_order) {
    for (const int count : culled_by_one_plane) ASSERT_GT(count, 0);
    ASSERT_GT(instances_in_view, 300U);

    const Culled culled = Host(device, Level::frustum, limits()).run(boxes, camera);
    EXPECT_EQ(culled.phases[0].slots(), in_view);
    EXPECT_EQ(culled.phases[0].result.instances_drawn, instances_in_view);
    EXPECT_EQ(culled.phases[0].result.triangles_drawn, triangles_per_box * in_view.size());
    EXPECT_EQ(culled.phases[1].result.bins[0].count, 0U);
    EXPECT_EQ(culled.instances_overflowed, 0U);
}

TEST_F(Frustum, with_occlusion_the_same_list_comes_in_phase_two_and_from_then_on_in_phase_one) {
    Host host(device, Level::instances, limits());
    const Culled first = host.run(boxes, camera);
    EXPECT_EQ(first.phases[0].result.bins[0].count, 0U);
    EXPECT_EQ(first.phases[1].slots(), in_view);

    const Culled second = host.run(boxes, camera);
    EXPECT_EQ(second.phases[0].slots(), in_view);
    EXPECT_EQ(second.phases[1].result.bins[0].count, 0U);
}

TEST_F(Frustum, draws_and_unordered_records_hold_the_same_slots) {
    std::vector<uint32_t> unordered =
        Host(device, Level::frustum, limits(), one_bin, Output::unordered_records).run(boxes, camera).phases[0].slots();
    std::ranges::sort(unordered);
    EXPECT_EQ(unordered, in_view);

    in_view.erase(std::ranges::unique(in_view).begin(), in_view.end());
    EXPECT_EQ(Host(device, Level::frustum, limits(), one_bin, Output::draws).run(boxes, camera).phases[0].slots(),
              in_view);
}

TEST_F(Frustum, with_culling_off_every_slot_in_use_is_listed) {
    const Culled culled = Host(device, Level::off, limits()).run(boxes, camera);
    EXPECT_EQ(culled.phases[0].slots(), in_use);
    EXPECT_EQ(culled.phases[0].result.instances_drawn, 989U);
}

TEST_F(Frustum, a_kept_instances_transform_is_relative_to_the_camera_to_a_few_micrometres) {
    Host host(device, Level::frustum, limits());
    host.run(boxes, camera);
    const auto kept = host.owned().read<KeptInstance>(host.owned().view.kept_instances());
    for (const uint32_t slot : in_view) {
        for (int row = 0; row < 3; ++row) {
            ASSERT_NEAR(kept[slot].relative_from_mesh[row][3], transforms[slot][3][row] - eye[row], 5e-6);
        }
    }
}

TEST_F(Frustum, placed_meshlets_are_numbered_in_slot_order_and_again_when_a_slot_changes_its_mesh) {
    Host host(device, Level::off, limits());
    host.run(boxes, camera);
    const auto slot_of = [](uint32_t owner) { return owner % max_slots; };
    EXPECT_TRUE(std::ranges::equal(host.owned().read<uint32_t>(host.owned().view.owners()), in_use, {}, slot_of));

    boxes.instances[5].mesh = none;
    ++boxes.revision;
    std::erase(in_use, 5);
    EXPECT_EQ(host.run(boxes, camera).phases[0].slots(), in_use);
}

}  // namespace
}  // namespace cullis::cull
