#include "scene_data.hpp"

#include "spirv.hpp"

namespace cullis::render {

SceneData::SceneData(gpu::Device& owner)
    : device(owner),
      materials(owner),
      staging_(owner),
      scatter_(owner, {.label = "scatter"}, gpu::ComputeStage{spirv::scatter}) {}

uint64_t SceneData::record_upload(VkCommandBuffer commands) {
    Upload upload(device, staging_, scatter_, commands);
    try {
        meshes.upload(upload);
        materials.upload(upload);
        instances.upload(upload);
        block_revisions_.upload(upload);
    } catch (...) {
        // The arrays before the one that found no memory count as uploaded, so their commands must not be dropped.
        device.submit();
        throw;
    }
    ++uploads_;
    slots.recycle();
    return upload.bytes();
}

void SceneData::upload_and_wait() {
    record_upload(device.begin());
    device.wait(device.submit());
    staging_.release();
}

cull::Instance& SceneData::edit_instance(uint32_t slot) {
    block_revisions_.edit(slot / cull::slots_per_block) = uploads_;
    return instances.edit(slot);
}

cull::Scene SceneData::for_culler() const {
    // With fewer slots, reading them all is as quick as testing their blocks first.
    constexpr uint32_t least_slots_for_blocks = 1U << 19;
    return {
        .slots = instances.address(),
        .slot_count = slots.size(),
        .block_revisions = slots.size() >= least_slots_for_blocks ? block_revisions_.address() : 0,
        .meshes = meshes.meshes(),
        .meshlets = meshes.meshlets(),
        .material_bins = materials.bins(),
        .revision = revision,
        .triangles = meshes.triangles(),
        .positions = meshes.vertices(),
        .vertex_stride = sizeof(Vertex),
    };
}

void SceneData::describe(Frame& frame) const {
    frame.meshlets = meshes.meshlets();
    frame.vertices = meshes.vertices();
    frame.triangles = meshes.triangles();
    frame.materials = materials.address();
    frame.texturing = meshes.texturing();
}

}  // namespace cullis::render
