#include "mesh_pool.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <glm/geometric.hpp>

#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

static_assert(scene::meshlet_max_vertices <= cull::max_meshlet_vertices);
static_assert(scene::meshlet_max_triangles <= cull::max_meshlet_triangles);

uint32_t pack_direction(const glm::vec3& direction) {
    constexpr int largest = (1 << (direction_bits - 1)) - 1;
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
    return {
        .uvs = to_gpu(glm::vec4(texturing.uvs[0], texturing.uvs[1])),
        .tangent = pack_direction(texturing.tangent) | (texturing.tangent.w < 0 ? tangent_sign_bit : 0),
    };
}

uint32_t pack_triangle(const scene::Triangle& corners) {
    return corners[0] | corners[1] << cull::corner_bits | corners[2] << 2 * cull::corner_bits;
}

void check_materials(const scene::Mesh& mesh, std::span<const MaterialHandle> materials, const HandlePool& handles) {
    for (const scene::Meshlet& meshlet : mesh.meshlets) {
        if (meshlet.material >= materials.size()) {
            throw Error(Error::Kind::contract, std::format("a mesh uses material {}, but only {} were given",
                                                           meshlet.material, materials.size()));
        }
        handles.index(materials[meshlet.material]);
    }
}

}  // namespace

MeshHandle MeshPool::add(const scene::Mesh& mesh, std::span<const MaterialHandle> materials,
                         const HandlePool& material_handles) {
    check_materials(mesh, materials, material_handles);
    Entry entry;
    MeshHandle handle;
    try {
        entry.vertices = vertices_.allocate(mesh.vertices.size());
        entry.texturing = texturing_.allocate(mesh.texturing.size());
        entry.triangles = triangles_.allocate(mesh.triangles.size());
        entry.meshlets = meshlets_.allocate(mesh.meshlets.size());
        handle = handles_.take<MeshKind>();
    } catch (const Error&) {
        free_ranges(entry);
        throw;
    }

    write_geometry(mesh, entry, materials);
    entries_.resize(handles_.size());
    entries_[handle.index] = entry;
    meshes_.edit(handle.index) = {
        .bounds_min = to_gpu(mesh.bounds.min),
        .first_meshlet = entry.meshlets.first,
        .bounds_max = to_gpu(mesh.bounds.max),
        .meshlet_count = static_cast<uint32_t>(mesh.meshlets.size()),
    };
    return handle;
}

void MeshPool::write_geometry(const scene::Mesh& mesh, const Entry& entry, std::span<const MaterialHandle> materials) {
    const auto place_meshlet = [&](const scene::Meshlet& meshlet) {
        return cull::Meshlet{
            .first_vertex = entry.vertices.first + meshlet.first_vertex,
            .first_triangle = entry.triangles.first + meshlet.first_triangle,
            .counts = meshlet.vertex_count | uint32_t{meshlet.triangle_count} << cull::meshlet_count_bits,
            .material = materials[meshlet.material].index,
            .bounds_min = to_gpu(meshlet.bounds.min),
            .extra = mesh.texturing.empty() ? cull::none : entry.texturing.first + meshlet.first_vertex,
            .bounds_max = to_gpu(meshlet.bounds.max),
        };
    };
    using std::ranges::transform;
    transform(mesh.vertices, vertices_.contents<Vertex>(entry.vertices, mesh.vertices.size()).begin(), pack_vertex);
    transform(mesh.texturing, texturing_.contents<Texturing>(entry.texturing, mesh.texturing.size()).begin(),
              pack_texturing);
    transform(mesh.triangles, triangles_.contents<uint32_t>(entry.triangles, mesh.triangles.size()).begin(),
              pack_triangle);
    transform(mesh.meshlets, meshlets_.contents<cull::Meshlet>(entry.meshlets, mesh.meshlets.size()).begin(),
              place_meshlet);
}

void MeshPool::free(MeshHandle mesh) {
    const Entry& entry = entries_[index(mesh)];
    if (entry.users > 0) {
        throw Error(Error::Kind::contract,
                    std::format("mesh {} cannot be freed while {} instances use it", mesh.index, entry.users));
    }
    free_ranges(entry);
    handles_.free(mesh.index);
}

void MeshPool::free_ranges(const Entry& entry) {
    vertices_.free(entry.vertices);
    texturing_.free(entry.texturing);
    triangles_.free(entry.triangles);
    meshlets_.free(entry.meshlets);
}

void MeshPool::upload(Upload& upload) {
    meshes_.upload(upload);
    vertices_.upload(upload);
    texturing_.upload(upload);
    triangles_.upload(upload);
    meshlets_.upload(upload);
    handles_.recycle();
}

}  // namespace cullis::render
