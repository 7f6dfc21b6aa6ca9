#include "recorder.hpp"

#include <algorithm>
#include <cstddef>

#include "cullis/cull/anchor.hpp"
#include "setup.hpp"

namespace cullis::cull {
namespace {

constexpr VkPipelineStageFlags2 any_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkAccessFlags2 storage = VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;

// Each kind of access that a barrier names can flush a cache of its own, so these name no more than they must.
constexpr Scope anything{any_stage, VK_ACCESS_2_MEMORY_WRITE_BIT};
constexpr Scope transfers{VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Scope passes{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, storage};
constexpr Scope passes_with_depth{passes.stages, storage | VK_ACCESS_2_SHADER_SAMPLED_READ_BIT};

constexpr Scope readers_of(Output output) {
    const bool in_shaders_only = output == Output::unordered_records;
    return {any_stage, in_shaders_only ? storage | VK_ACCESS_2_TRANSFER_READ_BIT
                                       : VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
}

/// Enough workgroups to fill a large GPU a few times, for a pass that strides over what only the GPU has counted.
constexpr uint32_t striding_items = 2048 * block_size;

static_assert(sizeof(Setup) == offsetof(Setup, bin_starts) + sizeof(Setup::bin_starts), "padding would differ");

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

    barrier(anything, passes);
    transfer(describe_setup(view_, scene), renumbers);
    if (renumbers) number_meshlets();
    cull(Phase::one);
}

void Recorder::phase_two(const DepthImage::State* image, const DepthBuffer& buffer, const Timestamp& after_pyramid) {
    barrier(anything, image ? passes_with_depth : passes);
    if (view_.config.tests_occlusion()) build_pyramid(image, buffer);
    if (after_pyramid.pool) {
        pipelines_.vk.cmd_write_timestamp(commands_, any_stage, after_pyramid.pool, after_pyramid.query);
    }
    cull(Phase::two);
}

void Recorder::transfer(const Setup& setup, bool renumbers) {
    // A phase two leaves the next frame its history, and counters that are zero.
    const bool starts_afresh = view_.last_phase != Phase::two;
    if (!starts_afresh && !renumbers && same_bytes(setup, view_.setup)) return;

    view_.setup = setup;
    barrier(anything, transfers);
    const Memory target = view_.part(layout_.setup);
    pipelines_.vk.cmd_update_buffer(commands_, target.buffer, target.offset, sizeof(setup), &setup);
    if (starts_afresh) zero(layout_.list_groups[0], layout_.in_hand);
    if (renumbers) zero(layout_.numbering_groups, layout_.numbering_groups);
    barrier(transfers, passes);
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
    const PhasePipelines& pipelines = pipelines_.phases[index];
    const Output output = view_.config.output;
    ++view_.stamp;
    view_.last_phase = phase;

    const bool tests_blocks = pipelines.test_blocks_and_instances && view_.setup.block_revisions != 0;
    dispatch(tests_blocks ? pipelines.test_blocks_and_instances : pipelines.test_instances, view_.setup.slot_count,
             layout_.list_groups[index]);
    barrier_between_dispatches();
    const uint32_t items =
        output == Output::unordered_records ? std::min(layout_.candidates, striding_items / 2) : layout_.candidates;
    scan(pipelines.list, items, layout_.list_groups[index]);
    if (output == Output::packed_indices) pack_indices(pipelines, layout_.index_groups[index]);
    barrier(passes, readers_of(output));
}

void Recorder::pack_indices(const PhasePipelines& pipelines, const ViewLayout::Part& group_sums) const {
    constexpr uint32_t lanes_per_record = 32;
    const uint32_t lanes = std::min(layout_.candidates * lanes_per_record, striding_items);
    barrier_between_dispatches();
    if (pipelines.filter_triangles && view_.setup.vertex_stride != 0) {
        dispatch(pipelines.filter_triangles, lanes);
        barrier_between_dispatches();
    }
    scan(pipelines.place_triangles, layout_.candidates, group_sums);
    barrier_between_dispatches();
    dispatch(pipelines.write_indices, lanes);
}

void Recorder::barrier(const Scope& before, const Scope& after) const {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.accesses,
        .dstStageMask = after.stages,
        .dstAccessMask = after.accesses,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    pipelines_.vk.cmd_pipeline_barrier(commands_, &dependency);
}

void Recorder::barrier_between_dispatches() const {
    barrier(passes, passes);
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
        .in_hand = view_.address(layout_.in_hand),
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
