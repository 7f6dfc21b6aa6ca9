#include "casters.hpp"

#include <bit>
#include <format>

#include "cullis/error.hpp"
#include "spirv.hpp"

namespace cullis::render {

void MeshCasters::upload(VkCommandBuffer commands) {
    const MeshPool& meshes = scene_.meshes;
    if (edits_seen_ == meshes.edits()) return;
    entries_.resize(meshes.size());
    if (const auto edited = meshes.edited_since(edits_seen_)) {
        for (const uint32_t mesh : *edited) follow(mesh);
    } else {
        for (uint32_t mesh = 0; mesh < meshes.size(); ++mesh) follow(mesh);
    }
    Upload upload = scene_.start_upload(commands);
    table_.upload(upload);
    edits_seen_ = meshes.edits();
}

void MeshCasters::follow(uint32_t mesh) {
    const MeshPool& meshes = scene_.meshes;
    const MeshPool::History& history = meshes.history(mesh);
    Entry& entry = entries_[mesh];
    if (history == entry.history && mesh < table_.size()) return;
    if (history.made != entry.history.made) renew(mesh);
    entry.history = history;
    if (entry.structure.address() != 0) to_build_.push_back(mesh);

    Caster caster{.structure = std::bit_cast<uvec2>(entry.structure.address()), .proxy = meshes.proxy(mesh)};
    for (uint32_t bin = 0; bin < bin_count; ++bin) {
        if (meshes.counts(mesh).meshlets_by_bin[bin] > 0) caster.bins |= 1U << bin;
    }
    table_.edit(mesh) = caster;
}

void MeshCasters::renew(uint32_t mesh) {
    const MeshPool& meshes = scene_.meshes;
    Entry& entry = entries_[mesh] = {};
    if (meshes.history(mesh).made == 0 || meshes.meshlet_count(mesh) == 0) return;
    // A shader's offset into the indices may have only 32 bits.
    constexpr uint32_t most_triangles = UINT32_MAX / (3 * sizeof(uint32_t));
    if (meshes.counts(mesh).triangles > most_triangles) {
        throw Error(Error::Kind::input,
                    std::format("a mesh that casts shadows has at most {} triangles", most_triangles));
    }
    if (!meshes.is_copy(mesh)) {
        entry.indices = gpu::Buffer(scene_.device, 3 * sizeof(uint32_t) * meshes.counts(mesh).triangles,
                                    gpu::Placement::device, "a shadow caster's indices");
    }
    entry.structure = gpu::AccelerationStructure(scene_.device, triangles_of(mesh));
}

void MeshCasters::record_builds(VkCommandBuffer commands, Passes& passes) {
    if (to_build_.empty()) return;
    const MeshPool& meshes = scene_.meshes;
    // A frame that was abandoned leaves its list to the next.
    std::ranges::sort(to_build_);
    to_build_.erase(std::ranges::unique(to_build_).begin(), to_build_.end());
    std::erase_if(to_build_, [&](uint32_t mesh) { return entries_[mesh].structure.address() == 0; });

    for (const uint32_t mesh : to_build_) {
        const Entry& entry = entries_[mesh];
        if (entry.is_built || meshes.is_copy(mesh)) continue;
        passes.compute("write_indices", spirv::write_indices)
            .dispatch(commands, striding_workgroups(meshes.meshlet_count(mesh), 1),
                      IndexPass{entry.indices.address(), mesh});
    }
    gpu::barrier(commands);
    for (const uint32_t mesh : to_build_) {
        const Entry& entry = entries_[mesh];
        if (!entry.is_built || meshes.is_copy(mesh))
            builder_.add(commands, entry.structure, triangles_of(mesh), entry.is_built);
    }
    builder_.finish(commands);

    for (const uint32_t mesh : to_build_) {
        entries_[mesh].is_built = true;
        if (!meshes.counts(mesh).deforms()) entries_[mesh].indices = {};
    }
    to_build_.clear();
}

gpu::Triangles MeshCasters::triangles_of(uint32_t mesh) const {
    const MeshPool& meshes = scene_.meshes;
    const bool is_copy = meshes.is_copy(mesh);
    return {
        .vertices = meshes.address(MeshPool::Part::vertices) + sizeof(Vertex) * meshes.first_vertex(mesh),
        .vertex_stride = sizeof(Vertex),
        .vertex_count = meshes.counts(mesh).vertices,
        .indices = entries_[is_copy ? meshes.copying(mesh).rest_mesh : mesh].indices.address(),
        .count = meshes.counts(mesh).triangles,
        .can_refit = is_copy,
    };
}

}  // namespace cullis::render
