#include "recorder.hpp"

#include <cmath>

namespace cullis::cull {
namespace {

constexpr VkPipelineStageFlags2 any_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_TRANSFER_BIT;

}  // namespace

void Recorder::begin() const {
    pipelines_.barrier(commands_, any_stage, transfer | compute);
}

void Recorder::end() const {
    pipelines_.barrier(commands_, compute, any_stage);
}

void Recorder::set_up_frame(const Scene& scene, const Anchored& camera, const mat4& clip_from_relative,
                            uint32_t sub_pixel_bits) const {
    const View::Parts& parts = view_.parts_;
    const ViewLimits& limits = view_.limits_;
    Frame frame{
        .clip_from_relative = clip_from_relative,
        .camera_anchor = camera.anchor,
        .slot_count = scene.slot_count,
        .camera_offset = camera.offset,
        .sub_pixel_step = std::exp2(-static_cast<float>(sub_pixel_bits)),
        .extent = {limits.extent.width, limits.extent.height},
        .placed_meshlet_limit = limits.placed_meshlets,
        .record_limit = limits.records,
        .instances = scene.instances,
        .meshes = scene.meshes,
        .meshlets = scene.meshlets,
        .material_bins = scene.material_bins,
        .first_numbers = address(parts.first_numbers),
        .owners = address(parts.owners),
        .kept_bits = address(parts.kept_bits),
        .visibility_bits = address(parts.visibility_bits),
        .kept_instances = address(parts.kept_instances),
        .records = address(parts.records),
        .result = address(parts.result),
        .pyramid = address(parts.pyramid),
        .pyramid_level_count = pyramid_level_count(limits.extent),
    };
    for (uint32_t level = 0; level < frame.pyramid_level_count; ++level) {
        frame.pyramid_level_starts[level] = pyramid_level_start(limits.extent, level);
    }
    const Memory target = view_.part(parts.frame);
    pipelines_.vk.cmd_update_buffer(commands_, target.buffer, target.offset, sizeof(frame), &frame);

    const bool has_history = view_.numbering_.has_value();
    const Memory first = view_.part(parts.result);
    const Memory last = view_.part(has_history ? parts.groups : parts.visibility_bits);
    pipelines_.vk.cmd_fill_buffer(commands_, first.buffer, first.offset, last.offset + last.size - first.offset, 0);
    pipelines_.barrier(commands_, transfer, compute);
}

void Recorder::number_meshlets(uint32_t slot_count) const {
    scan(pipelines_.number_meshlets, slot_count + 1, 0);
    barrier_between_dispatches();
    dispatch(pipelines_.find_owners, view_.limits_.placed_meshlets);
    barrier_between_dispatches();
}

void Recorder::build_pyramid(const DepthBuffer& depth) const {
    const VkExtent2D image = view_.limits_.extent;
    DepthBuffer source = depth;
    VkExtent2D extent = image;
    for (uint32_t first = 0; first < pyramid_level_count(image); first += pyramid_levels_per_pass) {
        const PyramidPass pass{
            .frames = address(view_.parts_.frame),
            .source = source.address,
            .source_extent = {extent.width, extent.height},
            .samples = source.samples,
            .sample_stride = source.sample_stride,
            .pixel_stride = source.pixel_stride,
            .row_stride = source.row_stride,
            .first_level = first,
        };
        // The pass's last level has a texel for each workgroup, and is the next pass's source.
        const uint32_t last = first + pyramid_levels_per_pass - 1;
        extent = pyramid_level_extent(image, last);
        source = {
            .address = address(view_.parts_.pyramid) + pyramid_level_start(image, last) * sizeof(float),
            .row_stride = extent.width,
        };
        pipelines_.dispatch(commands_, pipelines_.depth_pyramid, pass, extent);
        barrier_between_dispatches();
    }
}

void Recorder::cull(uint32_t phase, uint32_t slot_count) const {
    dispatch(pipelines_.phases[phase].test_instances, slot_count);
    barrier_between_dispatches();
    scan(pipelines_.phases[phase].list_meshlets, view_.limits_.placed_meshlets, scans_.first_group_of_phase(phase));
}

void Recorder::write_timestamp(const Timestamp& timestamp) const {
    pipelines_.vk.cmd_write_timestamp(commands_, any_stage, timestamp.pool, timestamp.query);
}

void Recorder::barrier_between_dispatches() const {
    pipelines_.barrier(commands_, compute, compute);
}

void Recorder::dispatch(VkPipeline pipeline, uint32_t items, uint32_t first_group) const {
    const View::Parts& parts = view_.parts_;
    const ScanPass pass{
        .frames = address(parts.frame),
        .sums{.blocks = address(parts.blocks), .groups = address(parts.groups) + first_group * sizeof(uint32_t)},
    };
    pipelines_.dispatch(commands_, pipeline, pass, {blocks_per_group, group_count(items)});
}

void Recorder::scan(const ScanPipelines& scan, uint32_t items, uint32_t first_group) const {
    dispatch(scan.sum, items, first_group);
    barrier_between_dispatches();
    dispatch(scan.write, items, first_group);
}

}  // namespace cullis::cull
