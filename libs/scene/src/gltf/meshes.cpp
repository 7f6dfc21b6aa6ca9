#include "gltf/meshes.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "cook.hpp"
#include "gltf/limits.hpp"
#include "gltf/morphs.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

Topology read_topology(const Json& primitive) {
    const size_t mode = primitive.natural_or("mode", std::to_underlying(Topology::triangles));
    if (std::cmp_greater(mode, std::to_underlying(Topology::triangle_fan)))
        primitive.refuse(std::to_string(mode) + " is not a primitive mode");
    return static_cast<Topology>(mode);
}

class MeshReader {
public:
    MeshReader(const Document& document, const GeometrySources& sources, std::span<const FileMaterial> materials)
        : material_items_(document.collection("materials")), sources_(sources), materials_(materials) {}

    FileMesh read(const Json& json, uint32_t joint_count) const {
        FileMesh mesh{.name = std::string(json.string_or("name", ""))};
        std::vector<Json> drawn;
        size_t target_count = 0;
        for (const Json& item : json.items_of("primitives")) {
            target_count = std::max(target_count, item.items_of("targets").size());
            if (add_primitive(item, joint_count, mesh)) drawn.push_back(item);
        }
        parallel_for(drawn.size(), [&](size_t i) {
            find_attributes(drawn[i], sources_, materials_[mesh.primitives[i].material], mesh.primitives[i]);
        });
        // Viewers pass over the skin of a mesh that names no joints.
        if (std::ranges::all_of(mesh.primitives, [](const FilePrimitive& part) { return part.joint_sets.empty(); })) {
            for (FilePrimitive& primitive : mesh.primitives) primitive.joint_count = 0;
        }
        mesh.weights.resize(target_count);
        read_weights(json, mesh.weights);
        return mesh;
    }

private:
    /// Adds it with no accessors yet, if it is drawn.
    bool add_primitive(const Json& json, uint32_t joint_count, FileMesh& mesh) const {
        if (!json.at("attributes").find("POSITION")) return false;  // glTF says that there is nothing to draw.
        const Topology topology = read_topology(json);
        if (topology < Topology::triangles) {
            ++(topology == Topology::points ? mesh.omissions.points : mesh.omissions.lines);
            return false;
        }
        const std::optional<Json> index = json.find("material");
        const auto material = index ? index->index_into(material_items_) : static_cast<uint32_t>(materials_.size() - 1);
        mesh.omissions.include(materials_[material].omissions);
        mesh.primitives.push_back({.topology = topology, .material = material, .joint_count = joint_count});
        return true;
    }

    Collection material_items_;
    GeometrySources sources_;
    std::span<const FileMaterial> materials_;
};

struct Totals {
    size_t triangles = 0;
    size_t influences = 0;
    size_t displacements = 0;
};

Totals count(std::span<const FileMesh> meshes) {
    Totals totals;
    for (const FileMesh& mesh : meshes) {
        for (const FilePrimitive& primitive : mesh.primitives) {
            totals.triangles += primitive.triangle_count();
            totals.influences += primitive.vertex_count() * 4 * primitive.joint_sets.size();
            totals.displacements += primitive.vertex_count() * primitive.targets.size();
        }
    }
    return totals;
}

/// Left until they are needed, the few large views that all primitives share would be decoded one after another.
void decompress_views(std::span<const FileMesh> meshes) {
    std::set<const BufferView*> views;
    const auto want = [&](std::initializer_list<const Accessor*> accessors) {
        for (const Accessor* accessor : accessors) {
            const BufferView* view = accessor ? accessor->start.view : nullptr;
            if (view && view->compressed) views.insert(view);
        }
    };
    for (const FileMesh& mesh : meshes) {
        for (const FilePrimitive& part : mesh.primitives) {
            want({part.indices, part.positions, part.normals, part.tangents, part.colours, part.uvs[0], part.uvs[1]});
            for (const JointSet& set : part.joint_sets) want({set.joints, set.weights});
            for (const MorphTarget& target : part.targets) want({target.positions, target.normals, target.tangents});
        }
    }
    const std::vector<const BufferView*> list(std::from_range, views);
    parallel_for(list.size(), [&](size_t i) { list[i]->bytes(); });
}

/// Numbers the mesh's joints afresh, so that it has only those that move it.
void drop_unused_joints(Mesh& mesh) {
    std::set<uint32_t> used;
    for (const Influence& influence : mesh.deformation.influences) used.insert(influence.joint);
    if (used.size() == mesh.joint_count) return;
    mesh.skin_joints.assign_range(used);
    mesh.joint_count = static_cast<uint32_t>(used.size());
    for (Influence& influence : mesh.deformation.influences) {
        influence.joint = static_cast<uint32_t>(std::ranges::lower_bound(mesh.skin_joints, influence.joint) -
                                                mesh.skin_joints.begin());
    }
}

Mesh cook_mesh(const FileMesh& source, const OnCooked& on_cooked) {
    std::vector<Primitive> primitives(source.primitives.size());
    parallel_for(primitives.size(), [&](size_t i) { primitives[i] = source.primitives[i].decode(); });
    Mesh mesh = cook(primitives, on_cooked);
    mesh.name = source.name;
    drop_unused_joints(mesh);
    return mesh;
}

}  // namespace

std::vector<FileMesh> read_meshes(const Document& document, std::span<const MeshUse> uses,
                                  const GeometrySources& sources, std::span<const FileMaterial> materials) {
    const Collection items = document.collection("meshes");
    const MeshReader reader(document, sources, materials);
    std::vector<FileMesh> meshes(uses.size());
    parallel_for(meshes.size(),
                 [&](size_t i) { meshes[i] = reader.read(items.parse(uses[i].mesh), uses[i].joint_count); });
    const Totals totals = count(meshes);
    refuse_excess(items.name(), totals.triangles, max_triangles, "triangles");
    refuse_excess(items.name(), totals.influences, max_influences, "joints of vertices");
    refuse_excess(items.name(), totals.displacements, max_displacements, "morph targets of vertices");
    decompress_views(meshes);
    return meshes;
}

std::vector<Mesh> cook_meshes(std::span<const FileMesh> meshes, const CookProgress& progress) {
    const size_t total = count(meshes).triangles;
    size_t done = 0;
    std::mutex progress_mutex;
    const OnCooked on_cooked = [&](size_t triangles) {
        if (!progress) return;
        const std::scoped_lock lock(progress_mutex);
        done += triangles;
        progress(done, total);
    };
    std::vector<Mesh> cooked(meshes.size());
    parallel_for(meshes.size(), [&](size_t i) { cooked[i] = cook_mesh(meshes[i], on_cooked); });
    return cooked;
}

}  // namespace cullis::scene::gltf
