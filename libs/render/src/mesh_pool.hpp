#pragma once

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "gpu_arrays.hpp"
#include "handle_pool.hpp"
#include "layout/deform.h"
#include "materials.hpp"

namespace cullis::render {

/// Meshlets, by the bins of their materials.
using BinCounts = std::array<uint32_t, bin_count>;

/// Every mesh's geometry, in the form that the culler and the shaders read.
class MeshPool {
public:
    /// What the CPU remembers of a mesh's contents.
    struct Counts {
        uint32_t vertices = 0;
        uint32_t triangles = 0;
        uint32_t joints = 0;
        uint32_t targets = 0;
        /// Only noted for a mesh that deforms.
        bool has_tangents = false;
        BinCounts meshlets_by_bin{};

        bool deforms() const { return joints > 0 || targets > 0; }
    };

    /// When, by the count of `edits`, a mesh was made and last changed. Both are 0 once it is freed.
    struct History {
        uint64_t made = 0;
        uint64_t changed = 0;

        bool operator==(const History&) const = default;
    };

    /// `material_pool` vouches for `materials`.
    MeshHandle add(const scene::Mesh& mesh, std::span<const MaterialHandle> materials,
                   const MaterialPool& material_pool);
    void free(MeshHandle mesh);
    void set_proxy(MeshHandle mesh, MeshHandle proxy);
    uint32_t proxy(uint32_t index) const { return entries_[index].proxy; }
    bool has_proxies() const { return has_proxies_; }

    /// Gives one user of a mesh that deforms a copy of its own, and returns the copy's index. The deformer writes it,
    /// and it goes when its user does.
    uint32_t add_copy(uint32_t rest);
    bool is_copy(uint32_t index) const { return entries_[index].rest != cull::none; }
    Copying copying(uint32_t copy) const;

    uint32_t index(MeshHandle mesh) const { return handles_.index(mesh); }
    uint32_t meshlet_count(uint32_t index) const { return meshes_[index].meshlet_count; }
    /// Of a mesh at rest.
    glm::vec3 diagonal(uint32_t index) const {
        return std::bit_cast<glm::vec3>(meshes_[index].bounds_max) -
               std::bit_cast<glm::vec3>(meshes_[index].bounds_min);
    }
    const Counts& counts(uint32_t index) const { return entries_[index].counts; }
    bool has_texturing() const { return !arenas_[Part::texturing].is_empty(); }
    /// A mesh cannot be freed while it has users.
    void add_user(uint32_t index) { ++entries_[index].users; }
    void remove_user(uint32_t index);

    uint32_t size() const { return handles_.size(); }
    uint32_t first_vertex(uint32_t index) const { return entries_[index].ranges[Part::vertices].first; }
    uint64_t edits() const { return edits_; }
    const History& history(uint32_t index) const { return entries_[index].history; }
    void note_edit(uint32_t index) { entries_[index].history.changed = count_edit(index); }
    /// The mesh of each edit after that many, in order; or nothing, if that was so long ago that they are forgotten.
    std::optional<std::span<const uint32_t>> edited_since(uint64_t edits) const;

    void upload(Upload& upload);

    /// A mesh has a range of each of these arrays.
    struct Part {
        enum : uint8_t { vertices, texturing, triangles, meshlets, starts, influences, displacements, count };
    };
    VkDeviceAddress address(size_t part) const { return arenas_[part].address(); }
    VkDeviceAddress address() const { return meshes_.address(); }

private:
    struct Entry {
        std::array<Arena::Range, Part::count> ranges{};
        Counts counts;
        uint32_t users = 0;
        /// For a copy, the mesh that it is made from.
        uint32_t rest = cull::none;
        uint32_t proxy = cull::none;
        History history;
    };

    MeshHandle allocate(Entry entry, const std::array<size_t, Part::count>& sizes);
    uint64_t count_edit(uint32_t index);
    void release(uint32_t index);
    void free_ranges(const Entry& entry);
    void write_geometry(const scene::Mesh& mesh, const Entry& entry, std::span<const MaterialHandle> materials);
    void write_deformation(const scene::Deformation& deformation, const Entry& entry);
    template <typename Source>
    void write(size_t part, const Entry& entry, const std::vector<Source>& sources, const auto& pack);

    HandlePool handles_{"mesh", cull::max_slots};
    std::vector<Entry> entries_;
    uint64_t edits_ = 0;
    std::vector<uint32_t> last_edited_;
    bool has_proxies_ = false;
    Table<cull::Mesh> meshes_{"meshes"};
    std::array<Arena, Part::count> arenas_{{
        {"vertices", sizeof(Vertex)},
        {"textured vertices", sizeof(Texturing)},
        {"triangles", sizeof(uint32_t)},
        {"meshlets", sizeof(cull::Meshlet)},
        {"deforming vertices", sizeof(Starts)},
        {"joints' influences", sizeof(Influence)},
        {"morph targets' displacements", sizeof(Displacement)},
    }};
};

}  // namespace cullis::render
