#include "deformer.hpp"

#include <algorithm>
#include <utility>

#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/pass.hpp"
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
    if (job_by_mesh_[copy] != cull::none) return;
    const MeshPool::Counts& counts = meshes_.counts(copy);
    const DeformJob job{meshes_.copying(copy), item_count_, joints_.extend(counts.joints),
                        weights_.extend(counts.targets)};
    has_pose_.push_back(0);
    job_by_mesh_[copy] = jobs_.extend(1);
    jobs_.elements().back() = job;
    item_count_ += meshes_.meshlet_count(copy);
}

void Deformer::drop_job(uint32_t mesh) {
    if (mesh >= job_by_mesh_.size() || job_by_mesh_[mesh] == cull::none) return;
    jobs_.elements()[std::exchange(job_by_mesh_[mesh], cull::none)].copying.own_mesh = cull::none;
}

MeshPose Deformer::start_pose(uint32_t copy) {
    const DeformJob& job = jobs_.elements()[job_by_mesh_[copy]];
    const MeshPool::Counts& counts = meshes_.counts(copy);
    const MeshPose pose{joints_.elements().subspan(job.first_joint, counts.joints),
                        weights_.elements().subspan(job.first_weight, counts.targets)};
    std::ranges::fill(pose.posed_from_rest, glm::mat4x3(1));
    std::ranges::fill(pose.weights, 0);
    has_pose_[job_by_mesh_[copy]] = 1;
    return pose;
}

void Deformer::upload(Upload& upload) {
    if (jobs_.size() == 0) return;
    if (!deform_meshlets_ || !bound_meshes_) {
        deform_meshlets_.emplace(device_, gpu::PipelineInfo{"deform"}, gpu::ComputeStage{spirv::deform_meshlets});
        bound_meshes_.emplace(device_, gpu::PipelineInfo{"bound_meshes"}, gpu::ComputeStage{spirv::bound_meshes});
    }
    for (uint32_t job = 0; job < jobs_.size(); ++job) {
        const uint32_t copy = jobs_.elements()[job].copying.own_mesh;
        if (has_pose_[job] == 0 && copy != cull::none) start_pose(copy);  // its posing threw first
    }
    jobs_.upload(upload);
    joints_.upload(upload);
    weights_.upload(upload);
}

bool Deformer::record(VkCommandBuffer commands) {
    if (jobs_.size() == 0 || !deform_meshlets_ || !bound_meshes_) return false;
    using Part = MeshPool::Part;
    const DeformPass pass{
        .meshes = meshes_.address(),
        .meshlets = meshes_.address(Part::meshlets),
        .vertices = meshes_.address(Part::vertices),
        .texturing = meshes_.address(Part::texturing),
        .starts = meshes_.address(Part::starts),
        .influences = meshes_.address(Part::influences),
        .displacements = meshes_.address(Part::displacements),
        .jobs = jobs_.address(),
        .joints = joints_.address(),
        .weights = weights_.address(),
        .job_count = jobs_.size(),
        .item_count = item_count_,
    };
    gpu::Pass(*deform_meshlets_).dispatch(commands, in_rows(pass.item_count), pass);
    gpu::barrier_between_dispatches(commands);
    gpu::Pass(*bound_meshes_).dispatch(commands, in_rows(pass.job_count), pass);

    for (const DeformJob& job : jobs_.elements()) {
        if (job.copying.own_mesh != cull::none) job_by_mesh_[job.copying.own_mesh] = cull::none;
    }
    jobs_.clear();
    joints_.clear();
    weights_.clear();
    has_pose_.clear();
    item_count_ = 0;
    return true;
}

}  // namespace cullis::render
