#include "host.hpp"

#include <algorithm>

namespace cullis::cull {

CullerInfo info_for(const gpu::Device& device, Output output, Level level, std::span<const Bin> bins) {
    const gpu::Features& features = device.physical().features;
    return {
        .get_instance_proc_addr = vkGetInstanceProcAddr,
        .instance = device.instance(),
        .physical_device = device.physical().handle,
        .device = device.handle(),
        .enabled = {features.vulkan10.features, features.vulkan12, features.vulkan13},
        .output = output,
        .level = level,
        .bins = bins,
    };
}

OwnedView::OwnedView(gpu::Device& device, const Culler& culler, const ViewLimits& limits)
    : memory(device, value_of(culler.memory_size(limits)), gpu::Placement::readback, "a view"),
      view(value_of(culler.make_view(limits, {memory.handle(), 0, memory.size(), memory.address()}))) {
    std::ranges::fill(memory.bytes(), std::byte{0xFF});
}

void OwnedView::make_room(gpu::Device& device, uint32_t triangles) {
    indices = gpu::Buffer(device, triangles * bytes_per_packed_triangle, gpu::Placement::readback, "packed indices");
    EXPECT_EQ(view.set_index_memory({indices.handle(), 0, indices.size(), indices.address()}), Error::ok);
}

std::vector<uint32_t> Listed::slots(uint32_t bin) const {
    std::vector<uint32_t> slots;
    for (const Record& record : records[bin]) slots.push_back(record.slot);
    for (const Draw& draw : draws[bin]) slots.push_back(draw.first_instance - 1000);
    return slots;
}

Host::Host(gpu::Device& device, Level level, const ViewLimits& limits, std::span<const Bin> bins, Output output)
    : device_(device),
      output_(output),
      bin_count_(bins.size()),
      culler_(value_of(Culler::create(info_for(device, output, level, bins)))),
      view_(device, culler_, limits) {
    if (output == Output::packed_indices) view_.make_room(device, limits.placed_meshlets * triangles_per_box);
}

Culled Host::run(const Boxes& boxes, const Camera& camera, std::vector<float> depth) {
    const VkExtent2D extent = view_.view.limits().extent;
    const uint32_t pixels = extent.width * extent.height;
    if (depth.empty()) depth.resize(size_t{pixels} * std::max(camera.samples, 1U));
    const auto samples = static_cast<uint32_t>(depth.size() / pixels);
    const UploadedBoxes uploaded(device_, boxes, output_);
    const gpu::Buffer depths = upload(device_, depth);

    VkCommandBuffer commands = device_.begin();
    const DepthBuffer depth_buffer{depths.address(), samples, 1, samples, samples * extent.width};
    EXPECT_EQ(culler_.record_phase_one(commands, view_.view, uploaded.scene, camera), Error::ok);
    EXPECT_EQ(culler_.record_phase_two(commands, view_.view, depth_buffer), Error::ok);
    device_.wait(device_.submit());

    const FrameResult& result = view_.read<FrameResult>(view_.view.result())[0];
    return {{read_phase(result.phases[0]), read_phase(result.phases[1])}, result.instances_overflowed};
}

Listed Host::read_phase(const PhaseResult& result) const {
    const auto copy = []<typename Element>(std::span<const Element> all, uint32_t first, uint32_t count) {
        return std::vector<Element>(all.begin() + first, all.begin() + first + count);
    };
    const std::span indices(reinterpret_cast<const uint32_t*>(view_.indices.bytes().data()), view_.indices.size() / 4);
    Listed listed{result};
    for (size_t bin = 0; bin < bin_count_; ++bin) {
        const Range range = result.bins[bin];
        const Draw packed = result.packed_draws[bin];
        listed.draws.emplace_back();
        listed.records.emplace_back();
        if (output_ == Output::draws) {
            listed.draws[bin] = copy(view_.read<Draw>(view_.view.list()), range.first, range.count);
        } else {
            listed.records[bin] = copy(view_.read<Record>(view_.view.list()), range.first, range.count);
        }
        listed.packed_indices.push_back(copy(indices, packed.first_index, packed.index_count * packed.instance_count));
    }
    return listed;
}

}  // namespace cullis::cull
