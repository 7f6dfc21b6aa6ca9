#pragma once

#include <optional>
#include <vector>

#include "mesh_pool.hpp"

namespace cullis::render {

/// Rewrites the vertices and bounds of posed instances' own meshes on the GPU, so that no other pass knows of poses.
class Deformer {
public:
    Deformer(gpu::Device& device, const MeshPool& meshes) : device_(device), meshes_(meshes) {}

    /// Has the next `record` rewrite a copy of a mesh, as at rest unless its pose is filled in.
    void add_job(uint32_t copy);
    /// For a mesh that is being freed, which may have no job.
    void drop_job(uint32_t mesh);
    /// Sets a job's pose as at rest, to be filled in before the next job is added. Threads may start different ones at
    /// once.
    MeshPose start_pose(uint32_t copy);

    void upload(Upload& upload);
    /// Comes after the upload and a barrier. False if there was nothing to do.
    bool record(VkCommandBuffer commands);

private:
    gpu::Device& device_;
    const MeshPool& meshes_;
    /// Made with the first job.
    std::optional<gpu::Pipeline> deform_meshlets_;
    std::optional<gpu::Pipeline> bound_meshes_;

    Batch<DeformJob> jobs_{"deformed instances"};
    Batch<glm::mat4x3> joints_{"joints"};
    Batch<float> weights_{"morph targets' weights"};
    /// For each job, whether its pose has been started. A byte each, for the threads' sake.
    std::vector<uint8_t> has_pose_;
    uint32_t item_count_ = 0;
    /// For each mesh, an index into the jobs, or `none`.
    std::vector<uint32_t> job_by_mesh_;
};

}  // namespace cullis::render
