#include "culling.hpp"

#include <algorithm>
#include <format>

#include "cullis/error.hpp"

namespace cullis::render {
namespace {

void check(cull::Error error) {
    if (error == cull::Error::ok) return;
    throw Error(Error::Kind::device, std::format("cannot cull: {}", cull::describe(error)));
}

template <typename Value>
Value checked(cull::Result<Value> result) {
    check(result.error());
    return std::move(*result);
}

cull::Culler make_culler(const gpu::Device& device, cull::Level level) {
    const std::array<cull::Bin, bin_count> bins{};
    const gpu::Features features = gpu::required_features();
    return checked(cull::Culler::create({
        .get_instance_proc_addr = vkGetInstanceProcAddr,
        .instance = device.instance(),
        .physical_device = device.physical().handle,
        .device = device.handle(),
        .enabled_vulkan12 = features.vulkan12,
        .enabled_vulkan13 = features.vulkan13,
        .level = level,
        .bins = bins,
        .sub_pixel_bits = sub_pixel_bits,
    }));
}

/// A scene that has outgrown a limit once is likely to again, and each new view forgets what was visible.
uint32_t raised(uint32_t limit, uint32_t needed, uint32_t most) {
    return needed <= limit ? limit : std::clamp(limit + limit / 4, needed, most);
}

}  // namespace

Culling::Culling(gpu::Device& device, cull::Level level) : device_(device), culler_(make_culler(device, level)) {}

void Culling::prepare(const SceneData& scene, Size size) {
    const cull::ViewLimits old = view_ ? view_->limits() : cull::ViewLimits{};
    const cull::ViewLimits limits{
        .extent = {size.width, size.height},
        .slots = raised(old.slots, scene.slots.size(), cull::max_slots),
        .placed_meshlets = raised(old.placed_meshlets, scene.placed_meshlets, cull::max_placed_meshlets),
    };
    if (old.extent.width == size.width && old.extent.height == size.height && old.slots == limits.slots &&
        old.placed_meshlets == limits.placed_meshlets) {
        return;
    }
    view_.reset();
    memory_ = {};
    memory_ = gpu::Buffer(device_, checked(culler_.memory_size(limits)), gpu::Placement::device, "culling");
    const cull::Memory memory{.buffer = memory_.handle(), .size = memory_.size(), .address = memory_.address()};
    view_ = std::make_unique<cull::View>(checked(culler_.make_view(limits, memory)));
}

void Culling::describe(Frame& frame) const {
    frame.culled = view_->result().address;
    frame.records = view_->records().address;
    frame.kept_instances = view_->kept_instances().address;
    frame.owners = view_->owners().address;
}

void Culling::record_phase_one(VkCommandBuffer commands, const SceneData& scene, const cull::Camera& camera) {
    check(culler_.record_phase_one(commands, *view_, scene.for_culler(), camera));
}

void Culling::record_phase_two(VkCommandBuffer commands, const cull::DepthBuffer& depth,
                               const cull::Timestamp& after_pyramid) {
    check(culler_.record_phase_two(commands, *view_, depth, after_pyramid));
}

}  // namespace cullis::render
