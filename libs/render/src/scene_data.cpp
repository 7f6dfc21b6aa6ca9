#include "scene_data.hpp"

#include <algorithm>
#include <functional>

#include "cullis/gpu/commands.hpp"
#include "spirv.hpp"

namespace cullis::render {

SceneData::SceneData(gpu::Device& owner)
    : device(owner),
      materials(owner),
      deformer(owner, meshes),
      staging_(owner),
      scatter_(owner, {.label = "scatter"}, gpu::ComputeStage{spirv::scatter}) {}

uint64_t SceneData::record_upload(VkCommandBuffer commands) {
    Upload upload = start_upload(commands);
    uploaded_mesh_edits = meshes.edits();
    meshes.upload(upload);
    materials.upload(upload);
    instances.upload(upload);
    block_revisions_.upload(upload);
    deformer.upload(upload);
    lights.upload(upload);
    motion.bits.upload(upload);
    motion.slots.upload(upload);
    ++uploads_;
    slots.recycle();
    return upload.bytes();
}

void SceneData::upload_and_wait() {
    VkCommandBuffer commands = device.begin();
    try {
        record_upload(commands);
        gpu::barrier(commands);
        deformer.record(commands);
    } catch (...) {
        device.submit();
        throw;
    }
    device.wait(device.submit());
    staging_.release();
}

cull::Instance& SceneData::edit_instance(uint32_t slot, bool moves) {
    note_edits(IndexGroup::of(slot), moves);
    return instances.edit(slot);
}

void SceneData::note_moves(std::span<const InstanceHandle> handles) {
    for (size_t i = 0; i < handles.size();) {
        IndexGroup group{handles[i].index / IndexGroup::size};
        for (; i < handles.size() && handles[i].index / IndexGroup::size == group.number; ++i)
            group.mask |= IndexGroup::of(slots.index(handles[i])).mask;
        note_edits(group, true);
        instances.note_edits(group);
    }
}

void SceneData::note_edits(IndexGroup group, bool moves) {
    static_assert(cull::slots_per_block % IndexGroup::size == 0);
    motion.note_edits(group, moves);
    block_revisions_.edit(group.number * IndexGroup::size / cull::slots_per_block) = uploads_;
}

BinCounts SceneData::bin_counts(const cull::Instance& instance) const {
    if (instance.material == cull::none) return meshes.counts(instance.mesh).meshlets_by_bin;
    BinCounts counts{};
    counts[materials.bin_of(instance.material)] = meshes.meshlet_count(instance.mesh);
    return counts;
}

void SceneData::count_placed(const cull::Instance& instance) {
    std::ranges::transform(placed_by_bin, bin_counts(instance), placed_by_bin.begin(), std::plus{});
}

void SceneData::count_removed(const cull::Instance& instance) {
    std::ranges::transform(placed_by_bin, bin_counts(instance), placed_by_bin.begin(), std::minus{});
}

cull::Scene SceneData::for_culler() const {
    // With fewer slots, reading them all is as quick as testing their blocks first.
    constexpr uint32_t least_slots_for_blocks = 1U << 19;
    return {
        .slots = instances.address(),
        .slot_count = slots.size(),
        .block_revisions = slots.size() >= least_slots_for_blocks ? block_revisions_.address() : 0,
        .meshes = meshes.address(),
        .meshlets = meshes.address(MeshPool::Part::meshlets),
        .material_bins = materials.bins(),
        .revision = revision,
        .triangles = meshes.address(MeshPool::Part::triangles),
        .positions = meshes.address(MeshPool::Part::vertices),
        .vertex_stride = sizeof(Vertex),
    };
}

void SceneData::describe(Frame& frame) const {
    frame.instances = instances.address();
    frame.meshes = meshes.address();
    frame.slot_count = slots.size();
    frame.placed_meshlets = placed_meshlets();
    frame.lighting.anchored = lights.address();
    frame.meshlets = meshes.address(MeshPool::Part::meshlets);
    frame.vertices = meshes.address(MeshPool::Part::vertices);
    frame.triangles = meshes.address(MeshPool::Part::triangles);
    frame.materials = materials.address();
    frame.texture_transforms = materials.transforms();
    frame.texturing = meshes.address(MeshPool::Part::texturing);
}

}  // namespace cullis::render
