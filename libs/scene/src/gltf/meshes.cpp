#include "gltf/meshes.hpp"

#include <mutex>
#include <utility>

#include "cook.hpp"
#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "gltf/textures.hpp"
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
    MeshReader(const Document& document, const Accessors& accessors, std::span<const FileMaterial> materials)
        : material_items_(document.collection("materials")), accessors_(&accessors), materials_(materials) {}

    FileMesh read(const Json& json) const {
        FileMesh mesh{.name = std::string(json.string_or("name", ""))};
        if (const std::optional<Json> primitives = json.find("primitives")) {
            for (const Json& primitive : primitives->items()) add_primitive(primitive, mesh);
        }
        return mesh;
    }

private:
    void add_primitive(const Json& json, FileMesh& mesh) const {
        const Json attributes = json.at("attributes");
        if (!attributes.find("POSITION")) return;  // glTF says that there is nothing to draw.
        FilePrimitive primitive{.topology = read_topology(json), .material = read_material(json)};
        Omissions& omissions = mesh.omissions;
        if (primitive.topology == Topology::points) {
            ++omissions.points;
        } else if (primitive.topology < Topology::triangles) {
            ++omissions.lines;
        } else if (materials_[primitive.material].blended) {
            ++omissions.blended;
        } else {
            omissions.include(materials_[primitive.material].omissions);
            omissions.vertex_colours |= attributes.find("COLOR_0").has_value();
            omissions.skins |= attributes.find("JOINTS_0").has_value();
            omissions.morph_targets |= json.find("targets").has_value();
            find_accessors(json, attributes, primitive);
            find_texturing(attributes, primitive);
            mesh.primitives.push_back(primitive);
        }
    }

    uint32_t read_material(const Json& primitive) const {
        const std::optional<Json> index = primitive.find("material");
        return index ? index->index_into(material_items_) : static_cast<uint32_t>(materials_.size() - 1);
    }

    void find_accessors(const Json& json, const Json& attributes, FilePrimitive& primitive) const {
        primitive.positions = &accessors_->at(attributes.at("POSITION"), Shape::vec3);
        primitive.normals = find_attribute(attributes.find("NORMAL"), Shape::vec3, "normals", primitive);
        if (const std::optional<Json> indices = json.find("indices"))
            primitive.indices = &accessors_->indices_at(*indices);
    }

    /// Only what the material's textures need is read, as the rest would keep vertices from being welded.
    void find_texturing(const Json& attributes, FilePrimitive& primitive) const {
        const Material& material = materials_[primitive.material].material;
        for (const TextureRole& role : texture_roles) {
            const std::optional<Texture>& texture = material.*role.texture;
            if (!texture) continue;
            primitive.textured = true;
            const std::optional<Json> index = attributes.find(texture->uv_set == 0 ? "TEXCOORD_0" : "TEXCOORD_1");
            primitive.uvs[texture->uv_set] = find_attribute(index, Shape::vec2, "UVs", primitive);
        }
        if (material.normal_texture && primitive.normals)  // glTF says to ignore tangents that come without normals.
            primitive.tangents = find_attribute(attributes.find("TANGENT"), Shape::vec4, "tangents", primitive);
    }

    const Accessor* find_attribute(const std::optional<Json>& index, Shape shape, const char* plural,
                                   const FilePrimitive& primitive) const {
        if (!index) return nullptr;
        const Accessor& accessor = accessors_->at(*index, shape);
        if (accessor.count != primitive.positions->count)
            index->refuse("there must be as many " + std::string(plural) + " as positions");
        return &accessor;
    }

    Collection material_items_;
    const Accessors* accessors_;
    std::span<const FileMaterial> materials_;
};

size_t count_triangles(std::span<const FileMesh> meshes) {
    size_t total = 0;
    for (const FileMesh& mesh : meshes) {
        for (const FilePrimitive& primitive : mesh.primitives) total += primitive.triangle_count();
    }
    return total;
}

Mesh cook_mesh(const FileMesh& source, const OnCooked& on_cooked) {
    std::vector<Primitive> primitives(source.primitives.size());
    parallel_for(primitives.size(), [&](size_t i) { primitives[i] = source.primitives[i].decode(); });
    Mesh mesh = cook(primitives, on_cooked);
    mesh.name = source.name;
    return mesh;
}

}  // namespace

std::vector<FileMesh> read_meshes(const Document& document, std::span<const uint32_t> indices,
                                  const Accessors& accessors, std::span<const FileMaterial> materials) {
    const Collection items = document.collection("meshes");
    const MeshReader reader(document, accessors, materials);
    std::vector<FileMesh> meshes(indices.size());
    parallel_for(meshes.size(), [&](size_t i) { meshes[i] = reader.read(items.parse(indices[i])); });
    if (const size_t total = count_triangles(meshes); total > max_triangles) {
        refuse("meshes: " + std::to_string(total) + " triangles are past the limit of " +
               std::to_string(max_triangles));
    }
    return meshes;
}

std::vector<Mesh> cook_meshes(std::span<const FileMesh> meshes, const CookProgress& progress) {
    const size_t total = count_triangles(meshes);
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
