#include "host.hpp"

#include <algorithm>

namespace cullis::cull {
namespace {

constexpr VkDeviceSize guard_bytes = 4096;
constexpr std::byte rubbish{0xFF};

gpu::Buffer guarded_buffer(gpu::Device& device, VkDeviceSize size, const char* label) {
    gpu::Buffer buffer(device, size + guard_bytes, gpu::Placement::readback, label);
    std::ranges::fill(buffer.bytes(), rubbish);
    return buffer;
}

Memory before_guard(const gpu::Buffer& buffer) {
    return {buffer.handle(), 0, buffer.size() - guard_bytes, buffer.address()};
}

bool guard_is_intact(const gpu::Buffer& buffer) {
    return !buffer.handle() ||
           std::ranges::all_of(buffer.bytes().last(guard_bytes), [](std::byte byte) { return byte == rubbish; });
}

}  // namespace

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
    : memory(guarded_buffer(device, or_throw(culler.memory_size(limits)), "a view")),
      view(or_throw(culler.make_view(limits, before_guard(memory)))) {}

void OwnedView::make_room(gpu::Device& device, uint32_t triangles) {
    indices = guarded_buffer(device, triangles * bytes_per_packed_triangle, "packed indices");
    EXPECT_EQ(view.set_index_memory(before_guard(indices)), Error::ok);
}

bool OwnedView::guards_are_intact() const {
    return guard_is_intact(memory) && guard_is_intact(indices);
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
      culler_(or_throw(Culler::create(info_for(device, output, level, bins)))),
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
    EXPECT_TRUE(view_.guards_are_intact());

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
