// Times what an engine that embeds the culler calls.
#include <bit>
#include <glm/ext/matrix_transform.hpp>

#include "cullis/cull/or_throw.hpp"
#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/timer.hpp"
#include "figures.hpp"

namespace cullis::bench {
namespace {

template <typename Element>
gpu::Buffer upload(gpu::Device& device, const std::vector<Element>& elements) {
    const std::span bytes = std::as_bytes(std::span(elements));
    const gpu::Buffer staged(device, bytes.size(), gpu::Placement::upload, "a benchmark's input");
    gpu::Buffer buffer(device, bytes.size(), gpu::Placement::device, "a benchmark's input");
    std::ranges::copy(bytes, staged.bytes().begin());
    gpu::copy(device.begin(), staged.handle(), 0, buffer.handle(), 0, bytes.size());
    device.wait(device.submit());
    return buffer;
}

std::vector<cull::Object> make_objects(uint32_t count) {
    std::vector<cull::Object> objects;
    for (uint32_t slot = 0; slot < count; ++slot) {
        const glm::mat4 world_from_mesh = glm::translate(glm::dmat4(1), place_of(slot));
        objects.push_back({.world_from_mesh = cull::rows_of(&world_from_mesh[0][0]),
                           .bounds_min = {-1, -1, -1},
                           .bounds_max = {1, 1, 1},
                           .index_count = 36});
    }
    return objects;
}

/// A wall on the near plane hides the left half of the image.
std::vector<float> make_depth(render::Size size) {
    std::vector<float> depth(size.pixels());
    for (size_t pixel = 0; pixel < depth.size(); ++pixel) depth[pixel] = pixel % size.width < size.width / 2 ? 1 : 0;
    return depth;
}

cull::Camera make_camera(render::Size size) {
    const scene::Camera camera = overlooking_camera();
    const glm::mat4 clip_from_relative =
        camera.lens.clip_from_view(size.aspect()) * glm::dmat4(glm::transpose(camera.world_from_view));
    return {.clip_from_world = cull::columns_of(&clip_from_relative[0][0]),
            .viewport = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1},
            .depth_compare = VK_COMPARE_OP_GREATER,
            .origin = {camera.eye.x, camera.eye.y, camera.eye.z}};
}

}  // namespace

Figures time_culler(gpu::Device& device, render::Size size, uint32_t count) {
    const gpu::Features& features = device.physical().features;
    const cull::Culler culler =
        or_throw(cull::Culler::create({vkGetInstanceProcAddr,
                                       device.instance(),
                                       device.physical().handle,
                                       device.handle(),
                                       {features.vulkan10.features, features.vulkan12, features.vulkan13}}));
    const cull::ViewLimits limits{.extent = {size.width, size.height}, .slots = count};
    const gpu::Buffer memory(device, or_throw(culler.memory_size(limits)), gpu::Placement::device, "a view");
    cull::View view = or_throw(culler.make_view(limits, {memory.handle(), 0, memory.size(), memory.address()}));
    const gpu::Buffer objects = upload(device, make_objects(count));
    const gpu::Buffer depth = upload(device, make_depth(size));
    const cull::Camera camera = make_camera(size);
    const gpu::Timer timer(device, 1, 2);

    const auto frame = [&] {
        VkCommandBuffer commands = device.begin();
        timer.start(commands, 0);
        const double cpu_ms = elapsed_ms([&] {
            or_throw(
                culler.record_phase_one(commands, view, {.slots = objects.address(), .slot_count = count}, camera));
            or_throw(culler.record_phase_two(commands, view,
                                             cull::DepthBuffer{.address = depth.address(), .row_stride = size.width}));
        });
        timer.mark(commands, 0, 1);
        device.wait(device.submit());
        double gpu_ms = 0;
        timer.read(0, {&gpu_ms, 1});
        return std::pair{cpu_ms, gpu_ms};
    };
    return {
        {"`cull`: recording both phases, CPU (ms)", median_of([&] { return frame().first; })},
        {"`cull`: both phases, GPU (ms)", median_of([&] { return frame().second; })},
        {"`cull`: a view's memory (MB)", static_cast<double>(memory.size()) / 1e6},
    };
}

}  // namespace cullis::bench
