#include "scene_data.hpp"

#include "spirv.hpp"

namespace cullis::render {

SceneData::SceneData(gpu::Device& owner)
    : device(owner), staging_(owner), scatter_(owner, {.label = "scatter", .spirv = spirv::scatter}) {}

uint64_t SceneData::record_upload(VkCommandBuffer commands) {
    Upload upload(device, staging_, scatter_, commands);
    meshes.upload(upload);
    materials.upload(upload);
    material_bins.upload(upload);
    instances.upload(upload);
    slots.recycle();
    return upload.bytes();
}

void SceneData::upload_and_wait() {
    record_upload(device.begin());
    device.wait(device.submit());
    staging_.release();
}

cull::Scene SceneData::for_culler() const {
    return {
        .instances = instances.address(),
        .meshes = meshes.meshes(),
        .meshlets = meshes.meshlets(),
        .material_bins = material_bins.address(),
        .slot_count = slots.size(),
        .revision = revision,
    };
}

void SceneData::describe(Frame& frame) const {
    frame.meshlets = meshes.meshlets();
    frame.vertices = meshes.vertices();
    frame.triangles = meshes.triangles();
    frame.materials = materials.address();
    frame.material_bins = material_bins.address();
}

}  // namespace cullis::render
