#include "rasteriser.hpp"

#include <algorithm>

#include "passes.hpp"
#include "spirv.hpp"

namespace cullis::render {
namespace {

/// A subgroup draws a meshlet, and a workgroup has this many subgroups where their size is fixed.
constexpr uint32_t meshlets_per_workgroup = 4;

gpu::Pipeline compile_meshlet_pass(gpu::Device& device, const gpu::Uniforms& frame, uint32_t samples) {
    const gpu::PhysicalDevice& physical = device.physical();
    constexpr uint32_t largest_workgroup = 256;
    const uint32_t workgroup_size =
        std::clamp(meshlets_per_workgroup * physical.min_subgroup_size, physical.max_subgroup_size, largest_workgroup);

    std::array<uint32_t, constant_count> constants{};
    constants[samples_id] = samples;
    constants[meshlet_workgroup_size_id] = workgroup_size;
    constants[meshlet_subgroups_id] = workgroup_size / physical.min_subgroup_size;
    return {device, {"raster_meshlets", spirv::raster_meshlets, constants, &frame, /*full_subgroups=*/true}};
}

/// A queued triangle's bounds are tens of pixels or more, so this is room to cover the image several times over.
uint32_t default_queue_capacity(Size size) {
    return static_cast<uint32_t>(std::clamp<size_t>(size.pixels() / 8, 1U << 16, 1U << 21));
}

}  // namespace

Rasteriser::Rasteriser(gpu::Device& device, const gpu::Uniforms& frame, const RendererOptions& options)
    : device_(device),
      samples_(options.samples),
      queue_capacity_(options.queue_capacity),
      clear_(compile_pass(device, frame, samples_, "clear", spirv::clear)),
      meshlets_(compile_meshlet_pass(device, frame, samples_)),
      queues_(compile_pass(device, frame, samples_, "raster_queues", spirv::raster_queues)),
      counts_(device, sizeof(uint32_t) * queue_count * 2, gpu::Placement::device, "the queues' counts") {}

void Rasteriser::resize(Size size) {
    // Each queue's triangles are four times the work of the last one's, so half the room is ample.
    const uint32_t capacity = queue_capacity_.value_or(default_queue_capacity(size));
    std::array<uint32_t, queue_count + 1> starts{};
    for (uint32_t queue = 0; queue < queue_count; ++queue) starts[queue + 1] = starts[queue] + (capacity >> queue);

    // Clearing writes two samples at a time.
    const VkDeviceSize samples = size.pixels() * samples_ + 1;
    gpu::Buffer visibility(device_, samples * sizeof(uint64_t), gpu::Placement::device, "the visibility buffer");
    queued_ = gpu::Buffer(device_, starts.back() * sizeof(ScreenTriangle), gpu::Placement::device, "queued triangles");
    visibility_ = std::move(visibility);
    queue_starts_ = starts;
    size_ = size;
}

void Rasteriser::describe(Frame& frame) const {
    const auto width = static_cast<float>(size_.width);
    const auto height = static_cast<float>(size_.height);
    constexpr float half_a_pixel = 1U << (sub_pixel_bits - 1);
    frame.extent = {size_.width, size_.height};
    frame.viewport_scale = {width * half_a_pixel, height * half_a_pixel};
    frame.guard_band = {2 * guard_band_pixels / width, 2 * guard_band_pixels / height};
    frame.visibility = visibility_.address();
    frame.queue_counts = counts_.address();
    frame.queued = queued_.address();
    std::ranges::copy(queue_starts_, frame.queue_starts);
}

cull::DepthBuffer Rasteriser::depth() const {
    constexpr uint32_t words_per_sample = 2;
    return {
        .address = visibility_.address() + sizeof(uint32_t),
        .samples = samples_,
        .sample_stride = words_per_sample,
        .pixel_stride = words_per_sample * samples_,
        .row_stride = words_per_sample * samples_ * size_.width,
    };
}

void Rasteriser::record_clear(VkCommandBuffer commands) const {
    clear_.dispatch(commands, striding_workgroups(sample_count() / 2));
}

void Rasteriser::record_phase(VkCommandBuffer commands, uint32_t phase, uint32_t max_records) const {
    const RasterPass pass{phase};
    meshlets_.dispatch(commands, striding_workgroups(max_records, meshlets_per_workgroup), pass);
    gpu::barrier(commands);
    queues_.dispatch(commands, striding_workgroups(sample_count() / 4), pass);
}

}  // namespace cullis::render
