#include "cullis/cull/culler.hpp"

#include <algorithm>
#include <cstddef>

#include "recorder.hpp"
#include "requirements.hpp"

namespace cullis::cull {
namespace {

static_assert(sizeof(Draw) == sizeof(VkDrawIndexedIndirectCommand));

bool has_addresses(const Scene& scene, const Config& config) {
    if (scene.slot_count == 0) return true;  // nothing indexes any array
    if (scene.block_revisions % 4 != 0) return false;
    if (!config.has_meshlets()) return is_address(scene.slots, 16);
    const bool has_bins = config.bin_count == 1 || is_address(scene.material_bins, 4);
    const bool has_triangles = config.output != Output::packed_indices || is_address(scene.triangles, 4);
    const bool positions_align = scene.positions % 4 == 0 && scene.vertex_stride % 4 == 0;
    return is_address(scene.slots, 16) && is_address(scene.meshes, 16) && is_address(scene.meshlets, 16) && has_bins &&
           has_triangles && positions_align;
}

Error check_view(VkCommandBuffer commands, const View::State* view, const Pipelines* culler) {
    if (!commands || !view) return Error::missing_handle;
    return view->culler == culler ? Error::ok : Error::made_by_another_culler;
}

Error check_frame(const View::State& view, const Scene& scene, const Camera& camera) {
    if (scene.slot_count > view.limits.slots) return Error::too_many_slots;
    if (!has_addresses(scene, view.config)) return Error::bad_scene_address;
    if (view.config.output == Output::packed_indices && !view.next_index_memory.buffer) return Error::no_index_memory;
    if (const Error error = camera.check(); error != Error::ok) return error;
    const VkExtent2D extent = camera.pixels().extent;
    const bool fits = extent.width <= view.limits.extent.width && extent.height <= view.limits.extent.height;
    return fits ? Error::ok : Error::bad_viewport;
}

Error check_depth(const Camera& camera, VkExtent2D extent, uint32_t samples) {
    const VkRect2D pixels = camera.pixels();
    const bool holds = pixels.offset.x + pixels.extent.width <= extent.width &&
                       pixels.offset.y + pixels.extent.height <= extent.height;
    return holds && (camera.samples == 0 || camera.samples == samples) ? Error::ok : Error::depth_mismatch;
}

/// Whether the viewport's last sample is within the 4 GiB that a shader can index from an address.
bool is_in_reach(const Camera& camera, const DepthBuffer& depth) {
    constexpr uint64_t most_floats = uint64_t{1} << 30;
    const auto [first, size] = camera.pixels();
    const uint64_t last_pixel = uint64_t{first.y + size.height - 1} * depth.row_stride +
                                uint64_t{first.x + size.width - 1} * depth.pixel_stride;
    return last_pixel < most_floats && uint64_t{depth.samples - 1} * depth.sample_stride < most_floats - last_pixel;
}

Error check_depth(const Camera& camera, const DepthBuffer& depth) {
    if (!is_address(depth.address, 4) ||
        std::min({depth.samples, depth.sample_stride, depth.pixel_stride, depth.row_stride}) == 0 ||
        !is_in_reach(camera, depth)) {
        return Error::bad_depth_buffer;
    }
    return check_depth(camera, {depth.row_stride / depth.pixel_stride, max_extent}, depth.samples);
}

/// The depth is `image` if there is one, and otherwise `buffer`.
Error record_second_phase(VkCommandBuffer commands, View::State& view, const DepthImage::State* image,
                          const DepthBuffer& buffer, const Timestamp& after_pyramid) {
    if (view.last_phase != Phase::one) return Error::phase_one_missing;
    if (view.config.tests_occlusion()) {
        const Error error = image ? check_depth(view.camera, image->info.extent, image->info.samples)
                                  : check_depth(view.camera, buffer);
        if (error != Error::ok) return error;
    }
    Recorder(commands, view).phase_two(image, buffer, after_pyramid);
    return Error::ok;
}

}  // namespace

Result<Culler> Culler::create(const CullerInfo& info) {
    if (info.bins.empty() || info.bins.size() > max_bins) return Error::bad_bin_count;
    auto limits = check_requirements(info);
    if (!limits) return limits.error();
    const Config config{
        .output = info.output,
        .level = info.level,
        .bin_count = static_cast<uint32_t>(info.bins.size()),
        .sub_pixel_bits = info.sub_pixel_bits != 0 ? info.sub_pixel_bits : limits->subPixelPrecisionBits,
        .viewport_bits = limits->viewportSubPixelBits,
        .max_draws = limits->maxDrawIndirectCount,
    };
    auto pipelines = Pipelines::create(info, config);
    if (!pipelines) return pipelines.error();
    return Culler(std::move(*pipelines));
}

Culler::Culler(std::unique_ptr<Pipelines> pipelines) : pipelines_(std::move(pipelines)) {}
Culler::Culler(Culler&& other) noexcept = default;
Culler& Culler::operator=(Culler&& other) noexcept = default;
Culler::~Culler() = default;

Result<VkDeviceSize> Culler::memory_size(const ViewLimits& limits) const {
    auto layout = ViewLayout::create(pipelines_->config, limits);
    if (!layout) return layout.error();
    return layout->size;
}

Result<View> Culler::make_view(const ViewLimits& limits, const Memory& memory) const {
    auto layout = ViewLayout::create(pipelines_->config, limits);
    if (!layout) return layout.error();
    if (!is_usable(memory) || memory.size < layout->size) return Error::bad_memory;
    return View(
        std::make_unique<View::State>(View::State{pipelines_.get(), pipelines_->config, limits, *layout, memory}));
}

Result<DepthImage> Culler::make_depth_image(const DepthImageInfo& info) const {
    auto state = DepthImage::State::create(*pipelines_, info);
    if (!state) return state.error();
    return DepthImage(std::move(*state));
}

Error Culler::record_phase_one(VkCommandBuffer commands, View& view, const Scene& scene, const Camera& camera) const {
    if (const Error error = check_view(commands, view.state_.get(), pipelines_.get()); error != Error::ok) return error;
    if (const Error error = check_frame(*view.state_, scene, camera); error != Error::ok) return error;
    Recorder(commands, *view.state_).phase_one(scene, camera);
    return Error::ok;
}

Error Culler::record_phase_two(VkCommandBuffer commands, View& view, const DepthImage& depth,
                               const Timestamp& after_pyramid) const {
    if (const Error error = check_view(commands, view.state_.get(), pipelines_.get()); error != Error::ok) return error;
    if (!depth.state_) return Error::missing_handle;
    if (depth.state_->culler != pipelines_.get()) return Error::made_by_another_culler;
    return record_second_phase(commands, *view.state_, depth.state_.get(), {}, after_pyramid);
}

Error Culler::record_phase_two(VkCommandBuffer commands, View& view, const DepthBuffer& depth,
                               const Timestamp& after_pyramid) const {
    if (const Error error = check_view(commands, view.state_.get(), pipelines_.get()); error != Error::ok) return error;
    return record_second_phase(commands, *view.state_, nullptr, depth, after_pyramid);
}

Error Culler::record_draw(VkCommandBuffer commands, const View& view, Phase phase, uint32_t bin) const {
    if (const Error error = check_view(commands, view.state_.get(), pipelines_.get()); error != Error::ok) return error;
    const View::State& state = *view.state_;
    const Output output = state.config.output;
    if (output != Output::draws && output != Output::packed_indices) return Error::wrong_output;
    if (bin >= state.config.bin_count) return Error::no_such_bin;
    if (!state.last_phase) return Error::phase_one_missing;
    if (phase > *state.last_phase) return Error::phase_two_missing;

    const Functions& vk = pipelines_->vk;
    VkBuffer buffer = state.memory.buffer;
    const auto phase_index = static_cast<VkDeviceSize>(phase);
    const VkDeviceSize result = view.result().offset + phase_index * sizeof(PhaseResult);
    if (output == Output::packed_indices) {
        const VkDeviceSize draw = result + offsetof(PhaseResult, packed_draws) + bin * sizeof(Draw);
        vk.cmd_bind_index_buffer(commands, state.index_memory.buffer, state.index_memory.offset, VK_INDEX_TYPE_UINT32);
        vk.cmd_draw_indexed_indirect(commands, buffer, draw, 1, sizeof(Draw));
    } else {
        const uint32_t capacity = state.layout.bin_capacity(bin);
        const VkDeviceSize first = VkDeviceSize{2} * state.layout.bin_starts[bin] + phase_index * capacity;
        const VkDeviceSize count = result + offsetof(PhaseResult, bins) + bin * sizeof(Range) + offsetof(Range, count);
        vk.cmd_draw_indexed_indirect_count(commands, buffer, view.list().offset + first * sizeof(Draw), buffer, count,
                                           capacity, sizeof(Draw));
    }
    return Error::ok;
}

}  // namespace cullis::cull
