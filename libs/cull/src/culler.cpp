#include "cullis/cull/culler.hpp"

#include <algorithm>
#include <cmath>

#include "cullis/cull/anchor.hpp"
#include "pipelines.hpp"
#include "recorder.hpp"
#include "requirements.hpp"

namespace cullis::cull {
namespace {

constexpr bool is_address(VkDeviceAddress address, VkDeviceSize alignment) {
    return address != 0 && address % alignment == 0;
}

/// An array that nothing indexes may be null.
bool has_addresses(const Scene& scene, uint32_t bin_count) {
    return scene.slot_count == 0 ||
           (is_address(scene.instances, 16) && is_address(scene.meshes, 16) && is_address(scene.meshlets, 16) &&
            (bin_count == 1 || is_address(scene.material_bins, 4)));
}

bool is_readable(const DepthBuffer& depth) {
    return is_address(depth.address, 4) &&
           std::min({depth.samples, depth.sample_stride, depth.pixel_stride, depth.row_stride}) > 0;
}

}  // namespace

bool Camera::valid() const {
    const auto is_finite = [](float value) { return std::isfinite(value); };
    return anchored(position) && std::ranges::all_of(clip_from_relative, [&](const vec4& column) {
               return std::ranges::all_of(column, is_finite);
           });
}

Result<Culler> Culler::create(const CullerInfo& info) {
    if (info.bins.empty() || info.bins.size() > max_bins) return Error::bad_bin_count;
    auto limits = check_requirements(info);
    if (!limits) return limits.error();
    auto pipelines = Pipelines::create(info);
    if (!pipelines) return pipelines.error();
    return Culler(std::move(*pipelines), info,
                  info.sub_pixel_bits != 0 ? info.sub_pixel_bits : limits->subPixelPrecisionBits);
}

Culler::Culler(std::unique_ptr<Pipelines> pipelines, const CullerInfo& info, uint32_t sub_pixel_bits)
    : pipelines_(std::move(pipelines)),
      level_(info.level),
      bin_count_(static_cast<uint32_t>(info.bins.size())),
      sub_pixel_bits_(sub_pixel_bits) {}

Culler::Culler(Culler&& other) noexcept = default;
Culler& Culler::operator=(Culler&& other) noexcept = default;
Culler::~Culler() = default;

Result<VkDeviceSize> Culler::memory_size(const ViewLimits& limits) const {
    const auto [shorter, longer] = std::minmax(limits.extent.width, limits.extent.height);
    if (shorter == 0 || longer > max_extent) return Error::bad_extent;
    if (limits.slots > max_slots) return Error::too_many_slots;
    if (limits.placed_meshlets > max_placed_meshlets) return Error::too_many_meshlets;
    return View::Parts(limits, bin_count_).size;
}

Result<View> Culler::make_view(const ViewLimits& limits, const Memory& memory) const {
    auto size = memory_size(limits);
    if (!size) return size.error();
    if (!memory.buffer || memory.size < *size || memory.offset % 4 != 0 || !is_address(memory.address, 16)) {
        return Error::bad_memory;
    }
    return View(pipelines_.get(), limits, View::Parts(limits, bin_count_), memory);
}

Error Culler::record_phase_one(VkCommandBuffer commands, View& view, const Scene& scene, const Camera& camera) const {
    const std::optional<Anchored> position = anchored(camera.position);
    if (!commands) return Error::missing_handle;
    if (view.culler_ != pipelines_.get()) return Error::view_of_another_culler;
    if (scene.slot_count > view.limits().slots) return Error::too_many_slots;
    if (!has_addresses(scene, bin_count_)) return Error::bad_scene_address;
    if (!position || !camera.valid()) return Error::bad_camera;

    const Recorder recorder(*pipelines_, commands, view);
    recorder.begin();
    recorder.set_up_frame(scene, *position, camera.clip_from_relative, sub_pixel_bits_);
    if (const View::Numbering numbering{scene.revision, scene.slot_count}; view.numbering_ != numbering) {
        recorder.number_meshlets(scene.slot_count);
        view.numbering_ = numbering;
    }
    recorder.cull(0, scene.slot_count);
    recorder.end();
    view.slots_awaiting_phase_two_ = scene.slot_count;
    return Error::ok;
}

Error Culler::record_phase_two(VkCommandBuffer commands, View& view, const DepthBuffer& depth,
                               const Timestamp& after_pyramid) const {
    const bool tests_occlusion = level_ >= Level::instances;
    if (!commands) return Error::missing_handle;
    if (view.culler_ != pipelines_.get()) return Error::view_of_another_culler;
    if (!view.slots_awaiting_phase_two_) return Error::phase_one_missing;
    if (tests_occlusion && !is_readable(depth)) return Error::bad_depth_buffer;

    const Recorder recorder(*pipelines_, commands, view);
    recorder.begin();
    if (tests_occlusion) recorder.build_pyramid(depth);
    if (after_pyramid.pool) recorder.write_timestamp(after_pyramid);
    recorder.cull(1, *view.slots_awaiting_phase_two_);
    recorder.end();
    view.slots_awaiting_phase_two_.reset();
    return Error::ok;
}

}  // namespace cullis::cull
