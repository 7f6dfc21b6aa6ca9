#include "gltf/attributes.hpp"

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "gltf/draco.hpp"
#include "gltf/limits.hpp"

namespace cullis::scene::gltf {
namespace {

class AttributeFinder {
public:
    AttributeFinder(const Json& json, const GeometrySources& sources, FilePrimitive& primitive)
        : json_(json), attributes_(json.at("attributes")), accessors_(sources.accessors), primitive_(&primitive) {
        if (const std::optional<Json> extension = json.find_extension("KHR_draco_mesh_compression"))
            draco_ = std::make_unique<DracoMesh>(*extension, *sources.buffers, *sources.budget);
    }

    /// Must come first, as all else is measured against the positions.
    void find_triangles() {
        const Json index = attributes_.at("POSITION");
        if (draco_) {
            primitive_->topology = Topology::triangles;  // Draco unrolls strips.
            primitive_->indices = keep(draco_->indices());
            primitive_->positions = keep(draco_->attribute("POSITION", accessors_->unbounded_at(index, Shape::vec3)));
            if (!primitive_->positions) index.refuse("is not among the attributes of the Draco stream");
        } else {
            primitive_->positions = &accessors_->at(index, Shape::vec3);
            if (const std::optional<Json> indices = json_.find("indices"))
                primitive_->indices = &accessors_->indices_at(*indices);
        }
    }

    void find_shading(const FileMaterial& material) {
        primitive_->normals = find("NORMAL", Shape::vec3, "normals");
        primitive_->textured = !material.uv_sets.empty();
        for (size_t i = 0; i < material.uv_sets.size(); ++i)
            primitive_->uvs[i] = find("TEXCOORD_" + std::to_string(material.uv_sets[i]), Shape::vec2, "UVs");
        // glTF says to ignore tangents that come without normals.
        if (material.material.normal_texture && primitive_->normals)
            primitive_->tangents = find("TANGENT", Shape::vec4, "tangents");
        primitive_->colours = find("COLOR_0", shape_with_or_without_w(attributes_.find("COLOR_0")), "colours");
    }

    void find_joint_sets() {
        if (primitive_->joint_count == 0) return;
        for (size_t i = 0; i <= max_joint_sets; ++i) {
            const JointSet set{.joints = find("JOINTS_" + std::to_string(i), Shape::vec4, "joints"),
                               .weights = find("WEIGHTS_" + std::to_string(i), Shape::vec4, "weights")};
            if (!set.joints || !set.weights) return;
            primitive_->joint_sets.push_back(set);
        }
        attributes_.refuse("is past the limit of " + std::to_string(max_joint_sets) + " sets of joints");
    }

    void find_targets() {
        for (const Json& json : json_.items_of("targets")) {
            const auto displacements = [&](std::string_view name, const Accessor* base) -> const Accessor* {
                const std::optional<Json> index = base ? json.find(name) : std::nullopt;
                if (!index) return nullptr;
                return matching(accessors_->unbounded_at(*index, shape_with_or_without_w(index)), *index,
                                "displacements");
            };
            primitive_->targets.push_back({.positions = displacements("POSITION", primitive_->positions),
                                           .normals = displacements("NORMAL", primitive_->normals),
                                           .tangents = displacements("TANGENT", primitive_->tangents)});
        }
    }

private:
    const Accessor* keep(std::shared_ptr<const Accessor> decoded) {
        return decoded ? primitive_->decoded.emplace_back(std::move(decoded)).get() : nullptr;
    }

    /// For colours, which may have alpha, and displacements, to which some exporters add a tangent's sign.
    Shape shape_with_or_without_w(const std::optional<Json>& index) const {
        return index && accessors_->unbounded_at(*index, std::nullopt).shape == Shape::vec4 ? Shape::vec4 : Shape::vec3;
    }

    const Accessor* matching(const Accessor& accessor, const Json& index, const char* plural) const {
        if (accessor.count != primitive_->positions->count)
            index.refuse("there must be as many " + std::string(plural) + " as positions");
        return &accessor;
    }

    const Accessor* find(std::string_view name, Shape shape, const char* plural) {
        const std::optional<Json> index = attributes_.find(name);
        if (!index) return nullptr;
        const Accessor& declared = accessors_->unbounded_at(*index, shape);
        const Accessor* decoded = draco_ ? keep(draco_->attribute(name, declared)) : nullptr;
        return matching(decoded ? *decoded : declared, *index, plural);
    }

    Json json_;
    Json attributes_;
    const Accessors* accessors_;
    FilePrimitive* primitive_;
    std::unique_ptr<DracoMesh> draco_;  ///< If the primitive is compressed.
};

}  // namespace

void find_attributes(const Json& json, const GeometrySources& sources, const FileMaterial& material,
                     FilePrimitive& primitive) {
    AttributeFinder finder(json, sources, primitive);
    finder.find_triangles();
    finder.find_shading(material);
    finder.find_joint_sets();
    finder.find_targets();
}

}  // namespace cullis::scene::gltf
