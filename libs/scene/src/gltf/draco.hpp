#pragma once

#include <memory>
#include <string_view>

#include "gltf/accessors.hpp"
#include "gltf/expansion.hpp"

namespace draco {
class Mesh;
}

namespace cullis::scene::gltf {

/// The decoded stream of a primitive with KHR_draco_mesh_compression. The counts and component types are the stream's,
/// as in other viewers: encoders weld, split and drop vertices, and not all of them correct the accessors afterwards.
/// The accessors that it gives own their data.
class DracoMesh {
public:
    DracoMesh(const Json& extension, const Buffers& buffers, ExpansionBudget& budget);
    DracoMesh(const DracoMesh&) = delete;
    DracoMesh& operator=(const DracoMesh&) = delete;
    ~DracoMesh();

    /// Three a triangle, each below the number of vertices.
    std::shared_ptr<const Accessor> indices() const;

    /// What takes the place of the accessor that the primitive declares, or null if the stream lacks the attribute.
    std::shared_ptr<const Accessor> attribute(std::string_view name, const Accessor& declared) const;

private:
    Json extension_;
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace cullis::scene::gltf
