#pragma once

#include <span>
#include <vector>

#include "gpu_arrays.hpp"
#include "handle_pool.hpp"
#include "layout.h"

namespace cullis::render {

/// Every mesh's geometry, in the form that the culler and the shaders read.
class MeshPool {
public:
    /// `material_handles` vouches for `materials`.
    MeshHandle add(const scene::Mesh& mesh, std::span<const MaterialHandle> materials,
                   const HandlePool& material_handles);
    void free(MeshHandle mesh);

    uint32_t index(MeshHandle mesh) const { return handles_.index(mesh); }
    uint32_t meshlet_count(uint32_t index) const { return meshes_[index].meshlet_count; }
    /// A mesh cannot be freed while it has users.
    void add_user(uint32_t index) { ++entries_[index].users; }
    void remove_user(uint32_t index) { --entries_[index].users; }

    void upload(Upload& upload);

    VkDeviceAddress meshes() const { return meshes_.address(); }
    VkDeviceAddress meshlets() const { return meshlets_.address(); }
    VkDeviceAddress vertices() const { return vertices_.address(); }
    VkDeviceAddress texturing() const { return texturing_.address(); }
    VkDeviceAddress triangles() const { return triangles_.address(); }

private:
    struct Entry {
        Arena::Range vertices;
        Arena::Range texturing;
        Arena::Range triangles;
        Arena::Range meshlets;
        uint32_t users = 0;
    };

    void write_geometry(const scene::Mesh& mesh, const Entry& entry, std::span<const MaterialHandle> materials);
    void free_ranges(const Entry& entry);

    HandlePool handles_{"mesh", cull::max_slots};
    std::vector<Entry> entries_;
    Table<cull::Mesh> meshes_{"meshes"};
    Arena vertices_{"vertices", sizeof(Vertex)};
    Arena texturing_{"textured vertices", sizeof(Texturing)};
    Arena triangles_{"triangles", sizeof(uint32_t)};
    Arena meshlets_{"meshlets", sizeof(cull::Meshlet)};
};

}  // namespace cullis::render
