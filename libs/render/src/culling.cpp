#include "culling.hpp"

#include <algorithm>
#include <format>

#include "cullis/error.hpp"

namespace cullis::render {
namespace {

cull::CullerInfo on_device(const gpu::Device& device, cull::CullerInfo info) {
    const gpu::Features& features = device.physical().features;
    info.get_instance_proc_addr = vkGetInstanceProcAddr;
    info.instance = device.instance();
    info.physical_device = device.physical().handle;
    info.device = device.handle();
    info.enabled = {features.vulkan10.features, features.vulkan12, features.vulkan13};
    return info;
}

/// A scene that has outgrown a limit once is likely to again, and each new view forgets what was visible.
uint32_t raised(uint32_t limit, uint32_t needed, uint32_t most) {
    return needed <= limit ? limit : std::clamp(limit + limit / 4, needed, most);
}

}  // namespace

void check(cull::Error error) {
    if (error != cull::Error::ok)
        throw Error(Error::Kind::device, std::format("cannot cull: {}", cull::describe(error)));
}

Culling::Culling(gpu::Device& device, const cull::CullerInfo& info)
    : device_(device), culler_(checked(cull::Culler::create(on_device(device, info)))) {}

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
    view_ = nullptr;
    memory_ = {};
    memory_ = gpu::Buffer(device_, checked(culler_.memory_size(limits)), gpu::Placement::device, "culling");
    const cull::Memory memory{.buffer = memory_.handle(), .size = memory_.size(), .address = memory_.address()};
    view_ = std::make_unique<cull::View>(checked(culler_.make_view(limits, memory)));
}

void Culling::describe(Frame& frame) const {
    frame.culled = view_->result().address;
    frame.records = view_->list().address;
    frame.kept_instances = view_->kept_instances().address;
    frame.owners = view_->owners().address;
}

}  // namespace cullis::render
