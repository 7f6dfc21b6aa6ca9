#include <cmath>

#include "cullis/render/compare.hpp"
#include "cullis/render/placed_scene.hpp"
#include "render_test.hpp"

namespace cullis::render {
namespace {

using enum Error::Kind;
using testing::throws;

class Editing : public RenderTest {
protected:
    FrameStats draw() {
        renderer.render(wide_camera(), with_ids);
        return renderer.take_last_stats();
    }
    uint32_t middle_id() { return renderer.read_ids()[4]; }

    Renderer renderer{gpu_scene, {.size = {3, 3}, .samples = 1, .switches = {cull::Level::frustum}}};
    scene::Affine ahead = placed({0, 0, -2});
    scene::Affine behind = placed({0, 0, 2});
};

TEST_F(Editing, a_freed_slot_is_taken_again_from_the_next_frame_and_draws_its_new_mesh) {
    const InstanceHandle first = gpu_scene.add_instance(quad, ahead);
    draw();
    gpu_scene.free_instance(first);
    EXPECT_NE(gpu_scene.add_instance(quad, behind).index, first.index);
    EXPECT_EQ(draw().instances_drawn(), 0U);
    EXPECT_EQ(middle_id(), no_id);

    const InstanceHandle second = gpu_scene.add_instance(add_cube(grey), ahead);
    EXPECT_EQ(second.index, first.index);
    EXPECT_EQ(draw().triangles_drawn(), 12U);
    EXPECT_EQ(middle_id(), second.index);
}

TEST_F(Editing, a_placed_scene_refuses_an_index_that_it_has_no_instance_for) {
    const scene::Scene empty;
    const PlacedScene none(gpu_scene, empty, scene::Pose(empty, nullptr));
    EXPECT_TRUE(throws(contract, "no instance 0", [&] { none.instance(0); }));
    EXPECT_TRUE(throws(contract, "no instance 7", [&] { none.material_of(7); }));
}

TEST_F(Editing, a_stale_handle_is_an_error_even_when_its_slot_has_been_taken_again) {
    const InstanceHandle stale = gpu_scene.add_instance(quad, ahead);
    gpu_scene.free_instance(stale);
    EXPECT_TRUE(throws(contract, "stale", [&] { gpu_scene.free_instance(stale); }));
    draw();
    ASSERT_EQ(gpu_scene.add_instance(quad, ahead).index, stale.index);

    EXPECT_TRUE(throws(contract, "stale", [&] { gpu_scene.move_instance(stale, behind); }));
    EXPECT_TRUE(throws(contract, "stale", [&] { gpu_scene.set_material(stale, grey); }));
    EXPECT_TRUE(throws(contract, "stale", [&] { gpu_scene.free_instance({}); }));
    EXPECT_TRUE(throws(contract, "material", [&] { gpu_scene.add_instance(quad, ahead, MaterialHandle{}); }));
    EXPECT_EQ(draw().instances_drawn(), 1U);
}

TEST_F(Editing, a_mesh_is_freed_only_when_no_instance_uses_it) {
    const InstanceHandle user = gpu_scene.add_instance(quad, ahead);
    EXPECT_TRUE(throws(contract, "1 instances use it", [&] { gpu_scene.free_mesh(quad); }));
    gpu_scene.free_instance(user);
    gpu_scene.free_mesh(quad);
    EXPECT_TRUE(throws(contract, "mesh 0 is stale", [&] { gpu_scene.add_instance(quad, ahead); }));
}

TEST_F(Editing, a_material_can_be_given_and_taken_back) {
    const InstanceHandle subject = gpu_scene.add_instance(quad, ahead);
    draw();
    const Pixel own = renderer.read_colour()[4];
    gpu_scene.set_material(subject, add_glowing({0, 0, 0}));
    draw();
    EXPECT_EQ(renderer.read_colour()[4], (Pixel{0, 0, 0, 255}));
    gpu_scene.set_material(subject, std::nullopt);
    draw();
    EXPECT_EQ(renderer.read_colour()[4], own);
}

TEST_F(Editing, only_changes_are_uploaded) {
    std::vector<InstanceHandle> instances(20'000);
    for (InstanceHandle& handle : instances) handle = gpu_scene.add_instance(quad, behind);
    EXPECT_GT(draw().uploaded_bytes, instances.size() * sizeof(cull::Instance));
    EXPECT_EQ(draw().uploaded_bytes, 0U);

    // An instance's first move also lists it as one that moves: a word in the list, and a word of bits with its index.
    gpu_scene.move_instance(instances[7], behind);
    gpu_scene.move_instance(instances[12'345], behind);
    EXPECT_EQ(draw().uploaded_bytes, 2 * (sizeof(cull::Instance) + 6 * sizeof(uint32_t)));

    gpu_scene.move_instance(instances[7], behind);
    gpu_scene.move_instance(instances[12'345], behind);
    gpu_scene.move_instance(instances[12'345], ahead);
    EXPECT_EQ(draw().uploaded_bytes, 2 * (sizeof(cull::Instance) + 3 * sizeof(uint32_t)));  // and their blocks' words
    EXPECT_EQ(middle_id(), 12'345U);
}

TEST_F(Editing, among_half_a_million_instances_those_that_move_into_view_are_drawn) {
    std::vector<InstanceHandle> instances(600'000);
    for (InstanceHandle& handle : instances) handle = gpu_scene.add_instance(quad, behind);
    EXPECT_EQ(draw().instances_drawn(), 0U);
    EXPECT_EQ(draw().instances_drawn(), 0U);

    const std::span<const InstanceHandle> some = std::span(instances).subspan(100'000, 10'000);
    gpu_scene.move_instances(some, [&](size_t i) { return i % 1000 == 7 ? ahead : behind; });
    EXPECT_EQ(draw().instances_drawn(), 10U);
    EXPECT_EQ(middle_id(), 109'007U);
}

TEST_F(Editing, instances_move_in_any_order_whether_or_not_they_have_been_uploaded) {
    std::vector<InstanceHandle> instances;
    for (uint32_t slot = 0; slot < 9000; ++slot) {
        if (slot == 8010) draw();
        instances.push_back(gpu_scene.add_instance(quad, behind));
    }
    // Every slot but 0, in short runs and long leaps.
    std::vector<InstanceHandle> shuffled;
    for (size_t i = 1; i < instances.size(); ++i) shuffled.push_back(instances[i / 5 * 7 % 1800 * 5 + i % 5]);
    gpu_scene.move_instances(shuffled, [&](size_t i) { return shuffled[i].index % 3 == 0 ? ahead : behind; });
    EXPECT_EQ(draw().instances_drawn(), 2999U);
    gpu_scene.move_instances(shuffled, [&](size_t i) { return shuffled[i].index == 8011 ? ahead : behind; });
    EXPECT_EQ(draw().instances_drawn(), 1U);
    EXPECT_EQ(middle_id(), 8011U);
}

TEST_F(Editing, growing_keeps_what_was_there) {
    const InstanceHandle first = gpu_scene.add_instance(quad, ahead);
    draw();
    const Pixel colour = renderer.read_colour()[4];
    for (int round = 0; round < 6; ++round) {
        for (int i = 0; i < 4 << round; ++i) gpu_scene.add_instance(add_cube(add_glowing({1, 0, 0})), behind);
        EXPECT_EQ(draw().instances_overflowed, 0U);
        EXPECT_EQ(middle_id(), first.index);
        EXPECT_EQ(renderer.read_colour()[4], colour);
    }
}

TEST_F(Editing, freed_meshes_give_their_memory_to_later_ones) {
    testing::Random random(7);
    std::vector<glm::vec3> corners(30'000);
    for (glm::vec3& corner : corners) corner = {random.between(-1, 1), random.between(-1, 1), 0};
    const auto replace_mesh = [&] {
        const MeshHandle mesh = add_triangles(corners, two_sided);
        const InstanceHandle user = gpu_scene.add_instance(mesh, ahead);
        EXPECT_EQ(draw().triangles_drawn(), 10'000U);
        gpu_scene.free_instance(user);
        gpu_scene.free_mesh(mesh);
    };
    for (int round = 0; round < 6; ++round) replace_mesh();
    const uint64_t warm = device.allocated_bytes();
    for (int round = 0; round < 40; ++round) replace_mesh();
    EXPECT_LE(device.allocated_bytes(), warm);
}

TEST_F(Editing, a_transform_out_of_range_is_refused_and_changes_nothing) {
    const InstanceHandle subject = gpu_scene.add_instance(quad, ahead);
    EXPECT_TRUE(throws(input, "past the limit", [&] { gpu_scene.move_instance(subject, placed({0, 2e10, 0})); }));
    EXPECT_TRUE(throws(input, "scale", [&] { gpu_scene.move_instance(subject, placed({0, 0, 9}, {1, NAN, 1})); }));
    EXPECT_TRUE(throws(input, "scale", [&] { gpu_scene.add_instance(quad, placed({0, 0, 9}, {1, 1e60, 1})); }));
    EXPECT_EQ(draw().instances_drawn(), 1U);
    EXPECT_EQ(middle_id(), subject.index);
}

TEST_F(Editing, placed_meshlets_are_refused_past_their_limit) {
    const scene::Mesh mesh{
        .vertices = {{}}, .triangles = {{}}, .meshlets = std::vector(1 << 15, scene::Meshlet{0, 0, 1, 1, 0})};
    const MeshHandle large = gpu_scene.add_mesh(mesh, {&grey, 1});
    for (int i = 0; i < 1 << 10; ++i) gpu_scene.add_instance(large, ahead);
    EXPECT_TRUE(throws(input, "33554432 placed meshlets", [&] { gpu_scene.add_instance(quad, ahead); }));
}

TEST_F(Editing, a_scene_thousands_of_kilometres_out_gives_the_bits_that_it_does_at_the_origin) {
    // The offset is a whole number of anchors, and the positions are exact in a double at either place.
    const glm::dvec3 far(6'400'000, -1'600'000, 96'000);
    const InstanceHandle cube = gpu_scene.add_instance(add_cube(grey), placed({0, 0, 0}));
    const auto draw_at = [&](Renderer& target, const glm::dvec3& origin) {
        gpu_scene.move_instance(cube, placed(origin + glm::dvec3(0.125, 7.9375, 0), glm::dvec3(0.01), 30));
        target.render(scene::look_at(origin + glm::dvec3(0.125, 8.03125, 0.0625), origin + glm::dvec3(0.125, 7.9375, 0),
                                     {0, 1, 0}, {.near = 0.01}),
                      with_ids);
    };
    Renderer here(gpu_scene, {.size = {64, 64}});
    Renderer there(gpu_scene, {.size = {64, 64}});
    draw_at(here, {0, 0, 0});
    draw_at(there, far);
    EXPECT_EQ(here.read_ids()[size_t{4} * (32 * 64 + 32)], cube.index);
    EXPECT_EQ(compare_frames(here, there).faults, "");
}

}  // namespace
}  // namespace cullis::render
