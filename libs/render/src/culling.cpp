#include "culling.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <tuple>

#include "cullis/error.hpp"

namespace cullis::render {
namespace {

cull::CullerInfo completed(cull::CullerInfo info, const gpu::Device& device, cull::Level level,
                           std::span<const cull::Bin> bins) {
    const gpu::Features& features = device.physical().features;
    info.get_instance_proc_addr = vkGetInstanceProcAddr;
    info.instance = device.instance();
    info.physical_device = device.physical().handle;
    info.device = device.handle();
    info.enabled = {features.vulkan10.features, features.vulkan12, features.vulkan13};
    info.level = level;
    info.bins = bins;
    return info;
}

std::array<cull::Bin, bin_count> bins_for(Blended blended) {
    std::array<cull::Bin, bin_count> bins{};
    bins[single_sided_bin].culls_back_faces = true;
    bins[blended_bin].occludes = blended == Blended::solid;
    return bins;
}

const cull::Culler& shared_culler(gpu::Device& device, const cull::CullerInfo& info, Blended blended) {
    const std::tuple kind{info.output, info.level, info.sub_pixel_bits, info.bins.size(), blended};
    auto& cullers = device.shared<std::map<std::decay_t<decltype(kind)>, cull::Culler>>();
    if (!cullers.contains(kind)) cullers.emplace(kind, checked(cull::Culler::create(info)));
    return cullers.at(kind);
}

/// A scene that has outgrown a limit once is likely to again, and each new view forgets what was visible.
uint32_t raised(uint32_t limit, uint32_t needed, uint32_t most) {
    return needed <= limit ? limit : std::clamp(limit + limit / 4, needed, most);
}

/// A bin that has emptied gives up the room that could take all the bins together past the culler's limit. To the
/// culler, a capacity of 0 would be room for everything.
uint32_t bin_capacity(uint32_t old, uint32_t needed) {
    const uint32_t most = std::max(needed + needed / 4, cull::max_records / 8);
    return std::clamp(raised(old, needed, cull::max_placed_meshlets), 1U, most);
}

auto tied(const cull::ViewLimits& limits) {
    return std::tie(limits.extent.width, limits.extent.height, limits.slots, limits.placed_meshlets,
                    limits.bin_capacities);
}

}  // namespace

void check(cull::Error error) {
    if (error != cull::Error::ok)
        throw Error(Error::Kind::device, std::format("cannot cull: {}", cull::describe(error)));
}

Culling::Culling(const SceneData& scene, const Switches& switches, const cull::CullerInfo& info, uint32_t opaque_bins)
    : scene_(scene),
      bins_(bins_for(switches.blended)),
      bin_count_(scene.materials.has_alpha() ? bin_count : opaque_bins),
      culler_(shared_culler(scene.device,
                            completed(info, scene.device, switches.culling, std::span(bins_).first(bin_count_)),
                            switches.blended)) {}

uint32_t Culling::placed_in(uint32_t bin) const {
    return bin_count_ == 1 ? scene_.placed_meshlets() : scene_.placed_by_bin[bin];
}

void Culling::prepare(Size size) {
    const cull::ViewLimits old = view_ ? view_->limits() : cull::ViewLimits{};
    cull::ViewLimits limits{
        .extent = {size.width, size.height},
        .slots = raised(old.slots, scene_.slots.size(), cull::max_slots),
        .placed_meshlets = raised(old.placed_meshlets, scene_.placed_meshlets(), cull::max_placed_meshlets),
    };
    for (uint32_t bin = 0; bin < bin_count_; ++bin) {
        limits.bin_capacities[bin] = bin_capacity(old.bin_capacities[bin], placed_in(bin));
    }
    if (tied(limits) == tied(old)) return;
    view_ = nullptr;
    memory_ = {};
    memory_ = gpu::Buffer(scene_.device, checked(culler_.memory_size(limits)), gpu::Placement::device, "culling");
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
