#pragma once

#include <vector>

#include "cullis/gpu/acceleration_structure.hpp"
#include "passes.hpp"
#include "scene_data.hpp"

namespace cullis::render {

/// An acceleration structure for each of a scene's meshes, kept in step with them.
class MeshCasters {
public:
    explicit MeshCasters(SceneData& scene) : scene_(scene), builder_(scene.device) {}

    /// Makes room for the structures of new meshes, and uploads the table of them all.
    void upload(VkCommandBuffer commands);
    /// Builds those, and refits those of meshes that were posed. It comes after the deformer and a barrier.
    void record_builds(VkCommandBuffer commands, Passes& passes);

    VkDeviceAddress address() const { return table_.address(); }

private:
    struct Entry {
        gpu::AccelerationStructure structure;
        /// Kept for a mesh that deforms, whose copies are built from them too.
        gpu::Buffer indices;
        /// The mesh's, as of the last upload.
        MeshPool::History history;
        bool is_built = false;
    };

    gpu::Triangles triangles_of(uint32_t mesh) const;
    void follow(uint32_t mesh);
    void renew(uint32_t mesh);

    SceneData& scene_;
    gpu::StructureBuilder builder_;
    std::vector<Entry> entries_;
    Table<Caster> table_{"shadow casters"};
    uint64_t edits_seen_ = 0;
    std::vector<uint32_t> to_build_;
};

}  // namespace cullis::render
