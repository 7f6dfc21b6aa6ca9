#include "recorder.hpp"

#include <algorithm>

#include "cullis/cull/anchor.hpp"
#include "setup.hpp"

namespace cullis::cull {
namespace {

constexpr VkPipelineStageFlags2 any_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkPipelineStageFlags2 compute_stage = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 transfer_stage = VK_PIPELINE_STAGE_2_TRANSFER_BIT;

bool same_bytes(const Setup& a, const Setup& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

}  // namespace

void Recorder::phase_one(const Scene& scene, const Camera& camera) {
    view_.camera = camera;
    view_.index_memory = view_.next_index_memory;
    const View::State::Numbering numbering{scene.revision, scene.slot_count};
    const bool renumbers = view_.config.has_meshlets() && view_.numbering != numbering;
    view_.numbering = numbering;

    pipelines_.barrier(commands_, any_stage, transfer_stage | compute_stage);
    transfer(describe_setup(view_, scene), renumbers);
    if (renumbers) number_meshlets();
    cull(Phase::one);
}

void Recorder::phase_two(const DepthImage::State* image, const DepthBuffer& buffer, const Timestamp& after_pyramid) {
    pipelines_.barrier(commands_, any_stage, compute_stage);
    if (view_.config.tests_occlusion()) build_pyramid(image, buffer);
    if (after_pyramid.pool) {
        pipelines_.vk.cmd_write_timestamp(commands_, any_stage, after_pyramid.pool, after_pyramid.query);
    }
    cull(Phase::two);
}

void Recorder::transfer(const Setup& setup, bool renumbers) {
    const bool is_first_frame = !view_.last_phase;
    if (!is_first_frame && !renumbers && same_bytes(setup, view_.setup)) return;

    view_.setup = setup;
    const Memory target = view_.part(layout_.setup);
    pipelines_.vk.cmd_update_buffer(commands_, target.buffer, target.offset, sizeof(setup), &setup);
    if (is_first_frame) zero(layout_.slot_states, layout_.block_stamps);
    if (renumbers) zero(layout_.numbering_groups, layout_.numbering_groups);
    pipelines_.barrier(commands_, transfer_stage, compute_stage);
}

void Recorder::zero(const ViewLayout::Part& first, const ViewLayout::Part& last) const {
    pipelines_.vk.cmd_fill_buffer(commands_, view_.memory.buffer, view_.part(first).offset, last.end() - first.offset,
                                  0);
}

void Recorder::number_meshlets() const {
    scan(pipelines_.number_meshlets, view_.setup.slot_count + 1, layout_.numbering_groups);
    barrier_between_dispatches();
    dispatch(pipelines_.find_owners, layout_.candidates);
    barrier_between_dispatches();
}

void Recorder::build_pyramid(const DepthImage::State* image, const DepthBuffer& buffer) const {
    const VkRect2D pixels = view_.camera.pixels();
    const PyramidPass pass{
        .setups = view_.address(layout_.setup),
        .source = buffer.address,
        .samples = image ? static_cast<uint32_t>(image->info.samples) : buffer.samples,
        .sample_stride = buffer.sample_stride,
        .pixel_stride = buffer.pixel_stride,
        .row_stride = buffer.row_stride,
        .origin = {static_cast<uint32_t>(pixels.offset.x), static_cast<uint32_t>(pixels.offset.y)},
        .depth_step = image ? image->depth_step : 0,
    };
    VkPipeline pipeline = pipelines_.pyramid_of_buffer;
    if (image) {
        pipeline = pass.samples == 1 ? pipelines_.pyramid_of_image : pipelines_.pyramid_of_multisampled_image;
        pipelines_.vk.cmd_bind_descriptor_sets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.layout, 0, 1,
                                               &image->set, 0, nullptr);
    }
    pipelines_.dispatch(commands_, pipeline, pass, pyramid_level_extent(pixels.extent, pyramid_tile_levels - 1));
    barrier_between_dispatches();
}

void Recorder::cull(Phase phase) {
    const auto index = static_cast<uint32_t>(phase);
    const PhasePipelines& passes = pipelines_.phases[index];
    ++view_.stamp;
    view_.last_phase = phase;

    dispatch(passes.test_instances, view_.setup.slot_count);
    barrier_between_dispatches();
    scan(passes.list, layout_.candidates, layout_.list_groups[index]);
    if (view_.config.output == Output::packed_indices) {
        barrier_between_dispatches();
        scan(passes.pack_indices, layout_.candidates, layout_.index_groups[index]);
    }
    pipelines_.barrier(commands_, compute_stage, any_stage);
}

void Recorder::barrier_between_dispatches() const {
    pipelines_.barrier(commands_, compute_stage, compute_stage);
}

void Recorder::dispatch(VkPipeline pipeline, uint32_t items, const ViewLayout::Part& group_sums) const {
    const Anchored origin = anchored(view_.camera.origin).value_or(Anchored{});
    const BlockPass pass{
        .clip_from_relative = view_.camera.clip_from_world,
        .camera_anchor = origin.anchor,
        .view_mask = view_.camera.view_mask,
        .camera_offset = origin.offset,
        .stamp = view_.stamp,
        .setups = view_.address(layout_.setup),
        .block_stamps = view_.address(layout_.block_stamps),
        .block_sums = view_.address(layout_.block_sums),
        .group_sums = view_.address(group_sums),
    };
    pipelines_.dispatch(commands_, pipeline, pass, block_grid(items));
}

void Recorder::scan(const ScanPipelines& scan, uint32_t items, const ViewLayout::Part& group_sums) const {
    if (scan.sum) {
        dispatch(scan.sum, items, group_sums);
        barrier_between_dispatches();
    }
    dispatch(scan.write, items, group_sums);
}

}  // namespace cullis::cull
