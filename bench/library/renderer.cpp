// Times what a program that edits and draws a GpuScene calls.
#include "figures.hpp"

namespace cullis::bench {
namespace {

scene::Mesh make_octahedron() {
    const scene::Primitive primitive{
        .vertices = {{{1, 0, 0}}, {{0, 0, -1}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 2, 0}}, {{0, -2, 0}}},
        .indices = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5},
    };
    return scene::cook({&primitive, 1});
}

scene::Affine transform_of(size_t index) {
    scene::Affine world_from_mesh(1);
    world_from_mesh[3] = place_of(index);
    return world_from_mesh;
}

double ns_each(size_t count, const auto& call) {
    const auto call_all = [&] {
        for (size_t i = 0; i < count; ++i) call(i);
    };
    return 1e6 * elapsed_ms(call_all) / static_cast<double>(count);
}

}  // namespace

Figures time_renderer(gpu::Device& device, render::Size size, uint32_t count) {
    render::GpuScene world(device);
    const render::MaterialHandle material = world.add_material({});
    const scene::Mesh shape = make_octahedron();
    std::vector<render::MeshHandle> meshes(count / 10);
    std::vector<render::InstanceHandle> instances(count);
    const auto add_mesh = [&](size_t i) { meshes[i] = world.add_mesh(shape, {&material, 1}); };
    const auto add = [&](size_t i) { instances[i] = world.add_instance(meshes[i % meshes.size()], transform_of(i)); };
    const auto move = [&](size_t i) { world.move_instance(instances[i], transform_of(i)); };
    const auto remove = [&](size_t i) { world.free_instance(instances[i]); };

    render::Renderer renderer(world, {.size = size, .samples = 1});
    const auto frame_ms = [&](const auto& edit) {
        return median_of([&] {
            return elapsed_ms([&] {
                edit();
                renderer.render_whole(overlooking_camera());
            });
        });
    };
    const auto replace_one = [&] {
        remove(0);
        add(0);
    };
    const auto replace_a_mesh = [&] { world.free_mesh(world.add_mesh(shape, {&material, 1})); };
    return {
        {"`add_mesh`, one for ten instances (ns)", ns_each(meshes.size(), add_mesh)},
        {"`add_instance` (ns)", ns_each(count, add)},
        {"`upload` (ms)", elapsed_ms([&] { world.upload(); })},
        {"`render_whole` (ms)", frame_ms([] {})},
        {"After moving one instance (ms)", frame_ms([&] { move(0); })},
        {"After freeing and adding one (ms)", frame_ms(replace_one)},
        {"After adding and freeing a mesh (ms)", frame_ms(replace_a_mesh)},
        {"After `move_instances` of all (ms)", frame_ms([&] { world.move_instances(instances, transform_of); })},
        {"With `read_colour` (ms)", frame_ms([&] { renderer.read_colour(); })},
        {"`move_instance` (ns)", ns_each(count, move)},
        {"`free_instance` (ns)", ns_each(count, remove)},
    };
}

}  // namespace cullis::bench
