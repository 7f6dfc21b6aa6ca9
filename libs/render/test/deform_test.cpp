#include <algorithm>

#include "render_test.hpp"

namespace cullis::render {
namespace {

class Deform : public RenderTest, public ::testing::WithParamInterface<Raster> {
protected:
    /// A strip from x = 0 to 1, of many meshlets. It follows joint 0 on the left and joint 1 on the right, and its one
    /// target lifts the right.
    static scene::Primitive arm() {
        constexpr uint32_t segments = 100;
        scene::Primitive strip;
        scene::Deformation& deformation = strip.deformation;
        for (uint32_t i = 0; i < 2 * (segments + 1); ++i) {
            const uint32_t step = i / 2;
            const float x = static_cast<float>(step) / segments;
            strip.vertices.push_back({{x, i % 2 == 0 ? 0.2 : -0.2, 0}, {0, 0, 1}});
            strip.texturing.push_back({.tangent = {1, 0, 0, 1}});
            deformation.starts.push_back({2 * i, i});
            deformation.influences.insert(deformation.influences.end(), {{0, 1 - x}, {1, x}});
            deformation.displacements.push_back({.target = 0, .position = {0, x, 0}});
            if (i % 2 == 0 && step < segments)
                strip.indices.insert(strip.indices.end(), {i, i + 1, i + 3, i, i + 3, i + 2});
        }
        deformation.starts.push_back({4 * (segments + 1), 2 * (segments + 1)});
        return strip;
    }

    MeshHandle add_arm(MaterialHandle material) {
        const scene::Primitive primitive = arm();
        return gpu_scene.add_mesh(scene::cook({&primitive, 1}), {&material, 1});
    }

    void pose(InstanceHandle subject, const scene::Affine& left, const scene::Affine& right, float lift = 0) {
        gpu_scene.deform_instances({&subject, 1}, [&](size_t /*i*/, const MeshPose& posed) {
            posed.posed_from_rest[0] = left;
            posed.posed_from_rest[1] = right;
            posed.weights[0] = lift;
        });
    }

    /// In `flat_camera`'s view.
    uint32_t id_at(double x, double y) {
        return renderer.read_ids()[static_cast<size_t>((1 - y) * 32) * 64 + static_cast<size_t>((1 + x) * 32)];
    }

    const scene::Affine still{1};
    Renderer renderer{gpu_scene, {.size = {64, 64}, .samples = 1, .switches = {.raster = GetParam()}}};
};

TEST_P(Deform, targets_move_a_vertex_and_then_joints_do) {
    const InstanceHandle subject = gpu_scene.add_instance(add_arm(grey), placed({0, 0, -1}));
    pose(subject, still, still, 0.8F);
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(0.9, 0.72), 0U);
    EXPECT_EQ(id_at(0.9, 0), no_id);

    const scene::Affine halved = placed({-1, 0, 0}, glm::dvec3(0.5));
    pose(subject, halved, halved, 0.8F);
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(-0.55, 0.36), 0U);
    EXPECT_EQ(id_at(-0.55, 0.72), no_id);

    pose(subject, still, placed({0, -0.8, 0}));
    draw_and_compare(renderer, flat_camera());
    EXPECT_EQ(id_at(0.5, -0.4), 0U);
    EXPECT_EQ(id_at(0.5, 0), no_id);
}

TEST_P(Deform, each_instance_has_its_own_pose_and_the_last_given_holds) {
    const MeshHandle mesh = add_arm(grey);
    const InstanceHandle first = gpu_scene.add_instance(mesh, placed({0, 0, -1}));
    gpu_scene.add_instance(mesh, placed({0, 0, -2}));
    const InstanceHandle third = gpu_scene.add_instance(mesh, placed({0, 0, -3}));
    pose(first, placed({9, 9, 0}), placed({9, 9, 0}));
    pose(third, placed({0, -0.6, 0}), placed({0, -0.6, 0}));
    pose(first, placed({0, 0.6, 0}), placed({0, 0.6, 0}));
    for (int frame = 0; frame < 2; ++frame) {
        renderer.render(flat_camera(), with_ids);
        EXPECT_EQ((std::array{id_at(0.5, 0.6), id_at(0.5, 0), id_at(0.5, -0.6)}), (std::array{0U, 1U, 2U}));
    }
}

TEST_P(Deform, an_arm_that_swings_out_from_behind_a_wall_is_drawn_and_then_culled_again) {
    gpu_scene.add_instance(quad, placed({0, -1, -1}, {2, 1, 1}));
    const InstanceHandle subject = gpu_scene.add_instance(add_arm(grey), placed({0, -0.7, -2}));
    const auto drawn_when_raised = [&](double height) {
        pose(subject, still, placed({0, height, 0}));
        draw_and_compare(renderer, flat_camera());
        return renderer.render_whole(flat_camera(), with_ids).instances_drawn();
    };
    EXPECT_EQ(drawn_when_raised(0), 1U);
    EXPECT_EQ(drawn_when_raised(1.5), 2U);
    EXPECT_EQ(id_at(0.9, 0.65), 1U);
    EXPECT_EQ(drawn_when_raised(0), 1U);
}

TEST_P(Deform, a_joint_turns_normals_and_tangents_as_an_instance_would) {
    const MeshHandle mesh = add_arm(
        add_textured({.metallic = 0, .normal_texture = scene::Texture{}}, {"", 1, 1, false, {{220, 160, 200, 255}}}));
    const auto colour_with = [&](const scene::Affine& world_from_mesh, const scene::Affine& joint) {
        const InstanceHandle subject = gpu_scene.add_instance(mesh, world_from_mesh);
        pose(subject, joint, joint);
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
            for (InstanceHandle& one : crowd) pose(one = gpu_scene.add_instance(mesh, placed({0, 0, 9})), still, still);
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
    EXPECT_TRUE(testing::throws(Error::Kind::contract, "no joints", [&] { pose(rigid, still, still); }));
    const MeshHandle mesh = add_arm(grey);
    pose(gpu_scene.add_instance(mesh, still), still, still);
    EXPECT_TRUE(testing::throws(Error::Kind::contract, "cannot be freed", [&] { gpu_scene.free_mesh(mesh); }));
}

INSTANTIATE_TEST_SUITE_P(Raster, Deform, both_rasterisers(), raster_name);

}  // namespace
}  // namespace cullis::render
