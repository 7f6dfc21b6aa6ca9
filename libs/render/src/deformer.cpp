#include "deformer.hpp"

#include <algorithm>
#include <utility>

#include "cullis/gpu/commands.hpp"
#include "spirv.hpp"

namespace cullis::render {
namespace {

static_assert(sizeof(Joint) == sizeof(glm::mat4x3));

/// Rows keep a dispatch inside the guaranteed 65,535 workgroups a side.
VkExtent2D in_rows(uint32_t workgroups) {
    constexpr uint32_t longest_row = 1024;
    return {std::min(workgroups, longest_row), gpu::workgroups_for(workgroups, longest_row)};
}

}  // namespace

void Deformer::add_job(uint32_t copy) {
    if (copy >= job_by_mesh_.size()) job_by_mesh_.resize(copy + 1, cull::none);
    if (job_by_mesh_[copy] == cull::none) {
        const MeshPool::Counts& counts = meshes_.counts(copy);
        job_by_mesh_[copy] = static_cast<uint32_t>(jobs_.elements.size());
        jobs_.elements.push_back({meshes_.copying(copy), item_count_, static_cast<uint32_t>(joints_.elements.size()),
                                  static_cast<uint32_t>(weights_.elements.size())});
        joints_.elements.resize(joints_.elements.size() + counts.joints, glm::mat4x3(1));
        weights_.elements.resize(weights_.elements.size() + counts.targets);
        item_count_ += meshes_.meshlet_count(copy);
    } else {
        const MeshPose pose = pose_of(copy);
        std::ranges::fill(pose.posed_from_rest, glm::mat4x3(1));
        std::ranges::fill(pose.weights, 0);
    }
}

void Deformer::drop_job(uint32_t mesh) {
    if (mesh >= job_by_mesh_.size() || job_by_mesh_[mesh] == cull::none) return;
    jobs_.elements[std::exchange(job_by_mesh_[mesh], cull::none)].copying.own_mesh = cull::none;
}

MeshPose Deformer::pose_of(uint32_t copy) {
    const DeformJob& job = jobs_.elements[job_by_mesh_[copy]];
    const MeshPool::Counts& counts = meshes_.counts(copy);
    return {std::span(joints_.elements).subspan(job.first_joint, counts.joints),
            std::span(weights_.elements).subspan(job.first_weight, counts.targets)};
}

void Deformer::upload(Upload& upload) {
    if (jobs_.elements.empty()) return;
    if (!deform_meshlets_ || !bound_meshes_) {
        deform_meshlets_.emplace(device_, gpu::PipelineInfo{"deform"}, gpu::ComputeStage{spirv::deform_meshlets});
        bound_meshes_.emplace(device_, gpu::PipelineInfo{"bound_meshes"}, gpu::ComputeStage{spirv::bound_meshes});
    }
    jobs_.upload(upload);
    joints_.upload(upload);
    weights_.upload(upload);
}

bool Deformer::record(VkCommandBuffer commands) {
    if (jobs_.elements.empty() || !deform_meshlets_ || !bound_meshes_) return false;
    using Part = MeshPool::Part;
    const DeformPass pass{
        .meshes = meshes_.address(),
        .meshlets = meshes_.address(Part::meshlets),
        .vertices = meshes_.address(Part::vertices),
        .texturing = meshes_.address(Part::texturing),
        .starts = meshes_.address(Part::starts),
        .influences = meshes_.address(Part::influences),
        .displacements = meshes_.address(Part::displacements),
        .jobs = jobs_.buffer.address(),
        .joints = joints_.buffer.address(),
        .weights = weights_.buffer.address(),
        .job_count = static_cast<uint32_t>(jobs_.elements.size()),
        .item_count = item_count_,
    };
    deform_meshlets_->dispatch(commands, in_rows(pass.item_count), pass);
    gpu::barrier_between_dispatches(commands);
    bound_meshes_->dispatch(commands, in_rows(pass.job_count), pass);

    for (const DeformJob& job : jobs_.elements) {
        if (job.copying.own_mesh != cull::none) job_by_mesh_[job.copying.own_mesh] = cull::none;
    }
    jobs_.elements.clear();
    joints_.elements.clear();
    weights_.elements.clear();
    item_count_ = 0;
    return true;
}

}  // namespace cullis::render
