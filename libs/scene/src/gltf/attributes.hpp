#pragma once

#include "gltf/accessors.hpp"
#include "gltf/expansion.hpp"
#include "gltf/materials.hpp"
#include "gltf/primitives.hpp"

namespace cullis::scene::gltf {

/// Where a file's vertices and indices are.
struct GeometrySources {
    const Buffers* buffers;
    const Accessors* accessors;
    ExpansionBudget* budget;
};

/// Gives a primitive, which has its topology, material and joint count, the accessors that drawing it takes. The rest
/// are left, as they would keep vertices from being welded. A Draco stream is decoded here.
void find_attributes(const Json& json, const GeometrySources& sources, const FileMaterial& material,
                     FilePrimitive& primitive);

}  // namespace cullis::scene::gltf
