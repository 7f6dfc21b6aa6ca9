// More items than a dispatch has workgroups, and lists that are empty or full.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "trap.hpp"

namespace cullis::render {
namespace {

/// It holds the centre of the top left pixel of `pixel_camera`, and no other.
const std::vector<glm::vec3>& speck() {
    static const std::vector<glm::vec3> corners{{0.1, -0.9, 0}, {0.9, -0.9, 0}, {0.5, -0.1, 0}};
    return corners;
}

using CapacityTrap = Trap;

/// A scene never gives its slots back, so these have their own.
class CrowdTrap : public ::testing::TestWithParam<Drawing> {
protected:
    static constexpr uint32_t width = 1000;

    /// Items fill the image's pixels in order.
    static glm::dvec3 place_of(uint32_t item) {
        const glm::dvec2 pixel(glm::uvec2(item % width, item / width));
        return {pixel.x, -pixel.y, -20};
    }

    /// Draws so many specks, each a meshlet, and then hides all but the last rows behind a wall, for some frames.
    void draw_specks(uint32_t count, int frames_behind_wall) {
        const Size size{width, (count + width - 1) / width};
        renderer.resize(size);
        const auto draw_from = [&](uint32_t first_shown, int frames) {
            renderer.forget_history();
            FrameStats stats;
            for (int frame = 0; frame < frames; ++frame) stats = renderer.render_whole(pixel_camera(size), only_ids);
            const std::span<const uint32_t> surfaces = renderer.read_surfaces();
            const auto is_right = [&](uint32_t pixel) {
                const uint32_t meshlet = pixel < first_shown ? count : pixel;
                return pixel < count ? surfaces[pixel] / surfaces_per_meshlet == meshlet : surfaces[pixel] == no_id;
            };
            EXPECT_EQ(std::ranges::count_if(std::views::iota(0U, width * size.height), is_right), size.pixels());
            return stats.meshlets_drawn();
        };
        EXPECT_EQ(draw_from(0, 1), count);

        const uint32_t hidden_rows = size.height - 4;
        const InstanceHandle wall =
            props.gpu_scene.add_instance(props.quad, over_pixels({0, 0}, {width, hidden_rows}, 10));
        // A row beside the wall's edge may share its texels.
        EXPECT_LE(draw_from(hidden_rows * width, frames_behind_wall), 1 + count - (hidden_rows - 1) * width);
        props.gpu_scene.free_instance(wall);
        props.gpu_scene.upload();
    }

    /// With room for all at once, so that no frame is drawn twice.
    static RendererOptions roomy_options() {
        RendererOptions options = GetParam().options(cull::Level::full);
        options.first_packed_triangles = 1U << 21;
        return options;
    }

    Props props{shared_device()};
    MeshHandle triangle = props.add_triangles(speck(), props.grey);
    Renderer renderer{props.gpu_scene, roomy_options()};
};

TEST_P(CrowdTrap, each_of_65537_instances_and_then_of_a_million_is_drawn_or_culled) {
    uint32_t slot = 0;
    for (const uint32_t count : {65'537, 1'000'000}) {
        for (; slot < count; ++slot) props.gpu_scene.add_instance(triangle, placed(place_of(slot)));
        draw_specks(count, 1);
    }
}

TEST_P(CrowdTrap, each_of_a_meshs_70000_meshlets_is_drawn_or_culled) {
    constexpr uint32_t count = 70'000;
    scene::Mesh mesh{.triangles = std::vector(count, scene::Triangle{0, 1, 2})};
    for (uint32_t i = 0; i < count; ++i) {
        scene::Meshlet& meshlet = mesh.meshlets.emplace_back(3 * i, i, 3, 1, 0);
        for (const glm::vec3& corner : speck()) {
            const glm::vec3 position = corner + glm::vec3(place_of(i));
            mesh.vertices.push_back({position});
            meshlet.bounds.include(position);
            mesh.bounds.include(position);
        }
    }
    props.gpu_scene.add_instance(props.gpu_scene.add_mesh(mesh, {&props.grey, 1}), placed({0, 0, 0}));
    draw_specks(count, 2);  // The first frame takes so large a mesh for an occluder, and draws it whole.
}

TEST_P(CapacityTrap, no_instances_none_in_view_and_meshes_without_meshlets_draw_nothing) {
    const auto expect_nothing = [&] {
        draw(wide_camera(), 2);
        EXPECT_EQ(instances_drawn(), 0U);
        EXPECT_EQ(std::ranges::count(culled.back().read_ids(), no_id), unculled.size().pixels());
    };
    expect_nothing();
    const MeshHandle empty = gpu_scene.add_mesh(scene::cook({}), {});
    const scene::Affine ahead = placed({0, 0, -3});
    add(empty, ahead);
    expect_nothing();
    const InstanceHandle between = add_unplaced(stage.cube);
    add(empty, ahead);
    expect_nothing();

    gpu_scene.move_instance(between, ahead);
    draw(wide_camera(), 1);
    EXPECT_GT(samples_of(between), 0U);
    gpu_scene.move_instance(between, placed({0, 0, 3}));
    expect_nothing();
}

TEST_P(CapacityTrap, a_scene_that_grows_a_triangle_at_a_time_passes_every_capacity_by_one_and_loses_nothing) {
    // Slots, placed meshlets and records start with room for the first frame, and no more.
    Props own(shared_device());
    RendererOptions options = GetParam().options(cull::Level::full);
    options.queue_capacity = options.first_packed_triangles = 8;
    Renderer cramped(own.gpu_scene, options);
    const MeshHandle own_triangle = own.add_triangles(speck(), own.grey);
    const MeshHandle triangle = stage.add_triangles(speck(), stage.grey);
    for (uint32_t count = 1; count <= 40; ++count) {
        const scene::Affine in_front = placed({count, 0, count - 50.0}, glm::dvec3(24));
        own.gpu_scene.add_instance(own_triangle, in_front);
        add(triangle, in_front);
        EXPECT_EQ(cramped.render_whole(pixel_camera(cramped.size()), only_ids).instances_drawn(), count);
        unculled.render_whole(pixel_camera(cramped.size()), only_ids);
        ASSERT_TRUE(same_depth_and_ids(cramped, unculled)) << count;
    }
}

TEST_P(CapacityTrap, at_4096_pixels_a_side_full_queues_lose_no_sample) {
    // A queue takes triangles of twice the side of the last one's, and has half its room.
    constexpr uint32_t room = 64;
    const MeshHandle mesh = stage.add_triangles(speck(), stage.grey);
    testing::Random random(9);
    uint32_t count = 0;
    for (uint32_t step = 0; step < 16; ++step) {
        const double side = 16 * std::exp2(step / 2.0);
        for (uint32_t i = 0; i <= room >> std::min(step / 2, 6U); ++i, ++count) {
            const glm::dvec3 place(random.between(0, 4096 - side), random.between(side - 4096, 0), -1.0 - count);
            add(mesh, placed(place, {side, side, 1}));
        }
    }
    const Size size{4096, 4096};
    RendererOptions options = GetParam().options(cull::Level::full);
    options.size = size;
    options.queue_capacity = room;
    options.first_packed_triangles = options.max_packed_triangles = count;
    Renderer cramped(gpu_scene, options);
    unculled.resize(size);
    for (Renderer* renderer : {&cramped, &unculled})
        EXPECT_EQ(renderer->render_whole(pixel_camera(size), only_ids).instances_drawn(), count);
    EXPECT_TRUE(same_depth_and_ids(cramped, unculled));
}

INSTANTIATE_TEST_SUITE_P(Of, CrowdTrap, each_rasteriser_with(1), drawing_name);
INSTANTIATE_TEST_SUITE_P(Of, CapacityTrap, each_rasteriser_with(1), drawing_name);

}  // namespace
}  // namespace cullis::render
