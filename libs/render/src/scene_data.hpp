#pragma once

#include <cmath>
#include <numeric>

#include "cullis/cull/culler.hpp"
#include "deformer.hpp"
#include "gpu_arrays.hpp"
#include "handle_pool.hpp"
#include "layout/frame.h"
#include "light_pool.hpp"
#include "materials.hpp"
#include "mesh_pool.hpp"
#include "motion.hpp"

namespace cullis::render {

/// A GpuScene's state. GpuScene edits it; Renderers upload it and draw from it.
class SceneData {
public:
    explicit SceneData(gpu::Device& owner);
    SceneData(const SceneData&) = delete;
    SceneData& operator=(const SceneData&) = delete;
    ~SceneData() { device.wait_idle(); }

    /// Records the transfer of every change, and lets what was freed be taken again. Returns the bytes that it moves.
    /// The commands that read them need a barrier first, and then the deformer's. If it throws, the arrays before
    /// the one that found no memory count as uploaded, so the commands must still be submitted.
    uint64_t record_upload(VkCommandBuffer commands);
    void upload_and_wait();
    /// For a Renderer's own arrays.
    Upload start_upload(VkCommandBuffer commands) { return {device, staging_, scatter_, commands}; }

    /// The instance to write, in a slot that is in use or is the next.
    cull::Instance& edit_instance(uint32_t slot, bool moves = false);
    /// Notes that instances move, which are then written as `edited`. If a handle is stale, it throws.
    void note_moves(std::span<const InstanceHandle> handles);

    void count_placed(const cull::Instance& instance);
    void count_removed(const cull::Instance& instance);
    uint32_t placed_meshlets() const { return std::reduce(placed_by_bin.begin(), placed_by_bin.end()); }
    /// The geometric mean of the diagonals of the instances' boxes, as they were when they were added.
    double typical_size() const { return std::exp2(summed_octaves / std::max(sized_instances, 1.0)); }
    /// Shading is compiled without textures and vertex colours until there are some.
    bool is_textured() const { return materials.has_textures() || meshes.has_texturing(); }

    /// The addresses, as of the last upload.
    cull::Scene for_culler() const;
    void describe(Frame& frame) const;

    gpu::Device& device;
    MeshPool meshes;
    MaterialPool materials;
    Deformer deformer;
    LightPool lights;
    Motion motion;

    HandlePool slots{"instance", cull::max_slots};
    Table<cull::Instance> instances{"instances"};
    BinCounts placed_by_bin{};
    double summed_octaves = 0;
    double sized_instances = 0;
    /// Rises whenever a slot's mesh changes.
    uint64_t revision = 0;
    /// The meshes' count of edits, as of the last upload.
    uint64_t uploaded_mesh_edits = 0;

private:
    void note_edits(IndexGroup group, bool moves);
    BinCounts bin_counts(const cull::Instance& instance) const;

    Table<uint32_t> block_revisions_{"blocks' revisions"};
    uint32_t uploads_ = 0;
    gpu::Staging staging_;
    gpu::Pipeline scatter_;
};

}  // namespace cullis::render
