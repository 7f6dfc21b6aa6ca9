#include <algorithm>

#include "render_test.hpp"

namespace cullis::render {
namespace {

class Deform : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    /// In `flat_camera`'s view.
    uint32_t id_at(double x, double y) {
        return renderer.read_ids()[static_cast<size_t>((1 - y) * 32) * 64 + static_cast<size_t>((1 + x) * 32)];
    }

    const scene::Affine still{1};
    Renderer renderer{gpu_scene, {.size = {64, 64}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Deform, targets_move_a_vertex_and_then_joints_do) {
    const InstanceHandle subject = gpu_scene.add_instance(add_arm(grey), placed({0, 0, -1}));
    pose_arm(subject, still, still, 0.8F);
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(0.9, 0.72), 0U);
    EXPECT_EQ(id_at(0.9, 0), no_id);

    const scene::Affine halved = placed({-1, 0, 0}, glm::dvec3(0.5));
    pose_arm(subject, halved, halved, 0.8F);
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(-0.55, 0.36), 0U);
    EXPECT_EQ(id_at(-0.55, 0.72), no_id);

    pose_arm(subject, still, placed({0, -0.8, 0}));
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(0.5, -0.4), 0U);
    EXPECT_EQ(id_at(0.5, 0), no_id);
}

TEST_P(Deform, each_instance_has_its_own_pose_and_the_last_given_holds) {
    const MeshHandle mesh = add_arm(grey);
    const InstanceHandle first = gpu_scene.add_instance(mesh, placed({0, 0, -1}));
    gpu_scene.add_instance(mesh, placed({0, 0, -2}));
    const InstanceHandle third = gpu_scene.add_instance(mesh, placed({0, 0, -3}));
    pose_arm(first, placed({9, 9, 0}), placed({9, 9, 0}));
    pose_arm(third, placed({0, -0.6, 0}), placed({0, -0.6, 0}));
    pose_arm(first, placed({0, 0.6, 0}), placed({0, 0.6, 0}));
    for (int frame = 0; frame < 2; ++frame) {
        renderer.render(flat_camera(), with_ids);
        EXPECT_EQ((std::array{id_at(0.5, 0.6), id_at(0.5, 0), id_at(0.5, -0.6)}), (std::array{0U, 1U, 2U}));
    }
}

TEST_P(Deform, an_instance_whose_posing_is_cut_short_does_not_take_anothers_pose) {
    const MeshHandle mesh = add_arm(grey);
    pose_arm(gpu_scene.add_instance(mesh, placed({0, 0, -1})), placed({0, 0.6, 0}), placed({0, 0.6, 0}));
    renderer.render(flat_camera(), with_ids);
    const std::array handles{gpu_scene.add_instance(mesh, placed({0, 0, -2})),
                             gpu_scene.add_instance(quad, placed({9, 0, 0}))};
    EXPECT_THROW(gpu_scene.deform_instances(handles, [](size_t, const MeshPose&) {}), Error);
    renderer.render(flat_camera(), with_ids);
    EXPECT_EQ((std::array{id_at(0.5, 0.6), id_at(0.5, 0)}), (std::array{0U, 1U}));
}

TEST_P(Deform, a_joint_turns_normals_and_tangents_as_an_instance_would) {
    const MeshHandle mesh = add_arm(
        add_textured({.metallic = 0, .normal_texture = scene::Texture{}}, {"", 1, 1, false, {{220, 160, 200, 255}}}));
    const auto colour_with = [&](const scene::Affine& world_from_mesh, const scene::Affine& joint) {
        const InstanceHandle subject = gpu_scene.add_instance(mesh, world_from_mesh);
        pose_arm(subject, joint, joint);
        renderer.render(flat_camera());
        gpu_scene.free_instance(subject);
        return renderer.read_colour()[32 * 64 + 36][0];
    };
    const int turned = colour_with(placed({0, 0, -2}, glm::dvec3(1), 60), still);
    EXPECT_NEAR(colour_with(placed({0, 0, -2}), placed({0, 0, 0}, glm::dvec3(1), 60)), turned, 1);
    EXPECT_GT(std::abs(colour_with(placed({0, 0, -2}), still) - turned), 20);
}

TEST_P(Deform, freeing_posed_instances_gives_their_memory_back) {
    const auto churn = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            const MeshHandle mesh = add_arm(grey);
            std::array<InstanceHandle, 64> crowd;
            for (InstanceHandle& one : crowd)
                pose_arm(one = gpu_scene.add_instance(mesh, placed({0, 0, 9})), still, still);
            gpu_scene.upload();
            for (const InstanceHandle one : crowd) gpu_scene.free_instance(one);
            gpu_scene.free_mesh(mesh);
        }
        return device.allocated_bytes();
    };
    const uint64_t warm = churn(10);
    EXPECT_LE(churn(60), warm);
}

TEST_P(Deform, a_rigid_mesh_cannot_be_posed_nor_a_posed_one_freed) {
    const InstanceHandle rigid = gpu_scene.add_instance(quad, still);
    EXPECT_TRUE(testing::throws(Error::Kind::contract, "no joints", [&] { pose_arm(rigid, still, still); }));
    const MeshHandle mesh = add_arm(grey);
    pose_arm(gpu_scene.add_instance(mesh, still), still, still);
    EXPECT_TRUE(testing::throws(Error::Kind::contract, "cannot be freed", [&] { gpu_scene.free_mesh(mesh); }));
}

INSTANTIATE_TEST_SUITE_P(Raster, Deform, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
