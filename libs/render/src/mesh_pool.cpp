#include "mesh_pool.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

static_assert(scene::meshlet_max_vertices <= cull::max_meshlet_vertices);
static_assert(scene::meshlet_max_triangles <= cull::max_meshlet_triangles);

uint32_t pack_direction(const glm::vec3& direction) {
    constexpr int largest = direction_length;
    const float length = glm::length(direction);
    if (!std::isnormal(length)) return no_direction;
    // Adding a half after moving above zero rounds to the nearest, with no call into the maths library.
    const glm::ivec3 fractions = glm::ivec3(direction * (largest / length) + (largest + 0.5F)) - largest;
    const glm::uvec3 fields = glm::uvec3(fractions) & ((1U << direction_bits) - 1);
    return fields.x | fields.y << direction_bits | fields.z << 2 * direction_bits;
}

Vertex pack_vertex(const scene::Vertex& vertex) {
    return {to_gpu(vertex.position), pack_direction(vertex.normal)};
}

Texturing pack_texturing(const scene::Texturing& texturing) {
    const glm::vec4& colour = texturing.colour;
    return {
        .uvs = to_gpu(glm::vec4(texturing.uvs[0], texturing.uvs[1])),
        .tangent = pack_direction(texturing.tangent) | (texturing.tangent.w < 0 ? tangent_sign_bit : 0),
        .colour = {glm::packUnorm2x16({colour.r, colour.g}), glm::packUnorm2x16({colour.b, colour.a})},
    };
}

uint32_t pack_triangle(const scene::Triangle& corners) {
    return corners[0] | corners[1] << cull::corner_bits | corners[2] << 2 * cull::corner_bits;
}

Influence pack_influence(const scene::Influence& influence) {
    return {influence.joint, influence.weight};
}

Displacement pack_displacement(const scene::Displacement& moved) {
    return {moved.target, to_gpu(moved.position), to_gpu(moved.normal), to_gpu(moved.tangent)};
}

MeshPool::Counts counts_of(const scene::Mesh& mesh, std::span<const MaterialHandle> materials,
                           const MaterialPool& material_pool) {
    const auto has_tangent = [](const scene::Texturing& texturing) { return texturing.tangent != glm::vec4(0); };
    MeshPool::Counts counts{
        .vertices = static_cast<uint32_t>(mesh.vertices.size()),
        .triangles = static_cast<uint32_t>(mesh.triangles.size()),
        .joints = mesh.joint_count,
        .targets = mesh.target_count,
        .has_tangents = !mesh.deformation.empty() && std::ranges::any_of(mesh.texturing, has_tangent),
    };
    for (const scene::Meshlet& meshlet : mesh.meshlets) {
        if (meshlet.material >= materials.size()) {
            throw Error(Error::Kind::contract, std::format("a mesh uses material {}, but only {} were given",
                                                           meshlet.material, materials.size()));
        }
        ++counts.meshlets_by_bin[material_pool.bin_of(material_pool.handles().index(materials[meshlet.material]))];
    }
    return counts;
}

}  // namespace

MeshHandle MeshPool::add(const scene::Mesh& mesh, std::span<const MaterialHandle> materials,
                         const MaterialPool& material_pool) {
    const scene::Deformation& deformation = mesh.deformation;
    const MeshHandle handle =
        allocate({.counts = counts_of(mesh, materials, material_pool)},
                 {mesh.vertices.size(), mesh.texturing.size(), mesh.triangles.size(), mesh.meshlets.size(),
                  deformation.starts.size(), deformation.influences.size(), deformation.displacements.size()});
    write_geometry(mesh, entries_[handle.index], materials);
    write_deformation(deformation, entries_[handle.index]);
    meshes_.edit(handle.index).bounds_min = to_gpu(mesh.bounds.min);
    meshes_.edit(handle.index).bounds_max = to_gpu(mesh.bounds.max);
    return handle;
}

uint32_t MeshPool::add_copy(uint32_t rest) {
    const Counts counts = entries_[rest].counts;
    if (!counts.deforms()) {
        throw Error(Error::Kind::contract, std::format("mesh {} has no joints or morph targets to pose", rest));
    }
    // The instance stays a user of the mesh at rest, whose triangles the copy shares.
    return allocate({.counts = counts, .rest = rest},
                    {counts.vertices, counts.has_tangents ? counts.vertices : 0, 0, meshlet_count(rest)})
        .index;
}

Copying MeshPool::copying(uint32_t copy) const {
    const Entry& own = entries_[copy];
    const Entry& rest = entries_[own.rest];
    const auto shift = [&](size_t part) { return own.ranges[part].first - rest.ranges[part].first; };
    return {
        .rest_mesh = own.rest,
        .own_mesh = copy,
        .vertex_shift = shift(Part::vertices),
        .texturing_shift = own.counts.has_tangents ? shift(Part::texturing) : 0,
        .starts_shift = rest.ranges[Part::starts].first - rest.ranges[Part::vertices].first,
    };
}

MeshHandle MeshPool::allocate(Entry entry, const std::array<size_t, Part::count>& sizes) {
    MeshHandle handle;
    try {
        for (size_t part = 0; part < Part::count; ++part) entry.ranges[part] = arenas_[part].allocate(sizes[part]);
        handle = handles_.take<MeshKind>();
    } catch (const Error&) {
        free_ranges(entry);
        throw;
    }
    entries_.resize(handles_.size());
    last_edited_.reserve(2 * entries_.capacity());
    entry.history.made = count_edit(handle.index);
    entries_[handle.index] = entry;
    meshes_.edit(handle.index) = {
        .first_meshlet = entry.ranges[Part::meshlets].first,
        .meshlet_count = static_cast<uint32_t>(sizes[Part::meshlets]),
    };
    return handle;
}

template <typename Source>
void MeshPool::write(size_t part, const Entry& entry, const std::vector<Source>& sources, const auto& pack) {
    using Packed = std::invoke_result_t<decltype(pack), const Source&>;
    std::ranges::transform(sources, arenas_[part].contents<Packed>(entry.ranges[part], sources.size()).begin(), pack);
}

void MeshPool::write_geometry(const scene::Mesh& mesh, const Entry& entry, std::span<const MaterialHandle> materials) {
    write(Part::vertices, entry, mesh.vertices, pack_vertex);
    write(Part::texturing, entry, mesh.texturing, pack_texturing);
    write(Part::triangles, entry, mesh.triangles, pack_triangle);
    write(Part::meshlets, entry, mesh.meshlets, [&](const scene::Meshlet& meshlet) {
        return cull::Meshlet{
            .first_vertex = entry.ranges[Part::vertices].first + meshlet.first_vertex,
            .first_triangle = entry.ranges[Part::triangles].first + meshlet.first_triangle,
            .counts = meshlet.vertex_count | uint32_t{meshlet.triangle_count} << cull::meshlet_count_bits,
            .material = materials[meshlet.material].index,
            .bounds_min = to_gpu(meshlet.bounds.min),
            .extra = mesh.texturing.empty() ? cull::none : entry.ranges[Part::texturing].first + meshlet.first_vertex,
            .bounds_max = to_gpu(meshlet.bounds.max),
        };
    });
}

void MeshPool::write_deformation(const scene::Deformation& deformation, const Entry& entry) {
    write(Part::influences, entry, deformation.influences, pack_influence);
    write(Part::displacements, entry, deformation.displacements, pack_displacement);
    write(Part::starts, entry, deformation.starts, [&](const scene::Deformation::Starts& starts) {
        return Starts{entry.ranges[Part::influences].first + starts.influence,
                      entry.ranges[Part::displacements].first + starts.displacement};
    });
}

void MeshPool::free(MeshHandle mesh) {
    if (const uint32_t users = entries_[index(mesh)].users; users > 0) {
        throw Error(Error::Kind::contract,
                    std::format("mesh {} cannot be freed while {} instances use it, or meshes as their proxy",
                                mesh.index, users));
    }
    release(mesh.index);
}

void MeshPool::set_proxy(MeshHandle mesh, MeshHandle proxy) {
    Entry& entry = entries_[index(mesh)];
    if (index(proxy) == mesh.index) throw Error(Error::Kind::contract, "a mesh cannot be its own shadow proxy");
    add_user(proxy.index);
    if (entry.proxy != cull::none) --entries_[entry.proxy].users;
    entry.proxy = proxy.index;
    has_proxies_ = true;
    note_edit(mesh.index);
}

void MeshPool::remove_user(uint32_t index) {
    --entries_[is_copy(index) ? entries_[index].rest : index].users;
    if (is_copy(index)) release(index);
}

std::optional<std::span<const uint32_t>> MeshPool::edited_since(uint64_t edits) const {
    if (edits_ - edits > last_edited_.size()) return {};
    return std::span(last_edited_).last(edits_ - edits);
}

/// Edits are forgotten once there are more than meshes, when looking at every mesh costs no more than they did.
uint64_t MeshPool::count_edit(uint32_t index) {
    if (last_edited_.size() == last_edited_.capacity()) last_edited_.clear();
    last_edited_.push_back(index);
    return ++edits_;
}

void MeshPool::release(uint32_t index) {
    Entry& entry = entries_[index];
    if (entry.proxy != cull::none) --entries_[entry.proxy].users;
    free_ranges(entry);
    entry.history = {};
    count_edit(index);
    handles_.free(index);
}

void MeshPool::free_ranges(const Entry& entry) {
    for (size_t part = 0; part < Part::count; ++part) arenas_[part].free(entry.ranges[part]);
}

void MeshPool::upload(Upload& upload) {
    meshes_.upload(upload);
    for (Arena& arena : arenas_) arena.upload(upload);
    handles_.recycle();
}

}  // namespace cullis::render
