// Draws a glTF file with its first instance lifted by one unit.
#include <cullis/gpu/bundled_drivers.hpp>
#include <cullis/render/placed_scene.hpp>
#include <cullis/render/renderer.hpp>
#include <cullis/scene/gltf.hpp>
#include <fstream>
#include <iostream>

using namespace cullis;

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: capture SCENE.glb OUT.ppm");
    gpu::add_bundled_drivers();
    const gpu::Instance vulkan;
    gpu::Device device(vulkan, gpu::choose_device(vulkan.devices()));

    const scene::Scene model = scene::read_gltf(argv[1]);
    const scene::Pose pose(model);
    render::GpuScene world(device);
    const render::PlacedScene placed(world, model, pose);

    const render::InstanceHandle first = placed.instance(0);
    scene::Affine world_from_mesh = pose.world_from_mesh(0);
    world_from_mesh[3].y += 1;
    world.move_instance(first, world_from_mesh);

    const render::Size size{640, 480};
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 eye = scene::framing_eye(pose.bounds(), scene::Lens{}, size.aspect(), up, /*orbit_rad=*/0);
    render::Renderer renderer(world, {.size = size});
    renderer.render_whole(scene::look_at(eye, pose.bounds().centre(), up));

    std::ofstream file(argv[2], std::ios::binary);
    file << "P6 " << size.width << ' ' << size.height << " 255\n";
    for (const render::Pixel& rgba : renderer.read_colour()) file.write(reinterpret_cast<const char*>(rgba.data()), 3);
    if (!file.flush()) throw std::runtime_error("cannot write the image");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
