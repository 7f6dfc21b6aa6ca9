// What the renderer's passes have in common.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/pass.hpp"
#include "cullis/render/renderer.hpp"
#include "layout/frame.h"

namespace cullis::render {

/// A specialisation constant.
struct Constant {
    uint32_t id;
    uint32_t value;
};

/// A frame's pipelines, each compiled when first asked for, so that a scene pays only for what it has. The device
/// keeps them for all its Renderers.
class Passes {
public:
    using Code = std::span<const uint32_t>;
    using Constants = std::initializer_list<Constant>;

    /// Every pipeline has these descriptor sets and this number of samples.
    Passes(gpu::Device& device, std::vector<const gpu::DescriptorSet*> sets, uint32_t samples)
        : device_(&device), pipelines_(&device.shared<Pipelines>()), sets_(std::move(sets)), samples_(samples) {}

    /// Before the first pipeline is asked for.
    void add_set(const gpu::DescriptorSet& set) { sets_.push_back(&set); }

    /// The label, the constants and the number of sets, which differs by rasteriser, tell one pipeline from another.
    gpu::Pass get(const char* label, const auto& stages, Constants constants = {}) {
        std::array<uint32_t, constant_count> values{};
        values[samples_id] = samples_;
        for (const Constant& constant : constants) values[constant.id] = constant.value;
        const gpu::PipelineInfo info{label, values, sets_};
        const auto kept = pipelines_->try_emplace({label, values, sets_.size()}, *device_, info, stages).first;
        return gpu::Pass(kept->second, sets_);
    }
    gpu::Pass compute(const char* label, Code spirv, Constants constants = {}) {
        return get(label, gpu::ComputeStage{spirv}, constants);
    }

private:
    using Pipelines =
        std::map<std::tuple<std::string_view, std::array<uint32_t, constant_count>, size_t>, gpu::Pipeline>;

    gpu::Device* device_;
    Pipelines* pipelines_;
    std::vector<const gpu::DescriptorSet*> sets_;
    uint32_t samples_;
};

/// The address of a buffer whose contents last a frame, which is first replaced if it is smaller than `size`.
inline VkDeviceAddress with_room(gpu::Device& device, gpu::Buffer& buffer, VkDeviceSize size, const char* label) {
    if (buffer.size() < size) buffer = gpu::Buffer(device, size, gpu::Placement::device, label);
    return buffer.address();
}

/// The dispatch for a pass whose lanes stride over up to `items`: no more workgroups than fill a large GPU a few times.
inline VkExtent2D striding_workgroups(uint64_t items, uint32_t items_per_workgroup = linear_workgroup_size) {
    constexpr uint32_t enough = 8192;
    return {std::clamp(gpu::workgroups_for(items, items_per_workgroup), 1U, enough), 1};
}

/// The dispatch for a pass with a lane a pixel.
inline VkExtent2D pixel_workgroups(Size size) {
    return {gpu::workgroups_for(size.width, shade_tile_width), gpu::workgroups_for(size.height, shade_tile_height)};
}

}  // namespace cullis::render
