#pragma once

#include "cullis/scene/mesh.hpp"
#include "gltf/primitives.hpp"

namespace cullis::scene::gltf {

/// The joints and morph targets that move each chosen vertex. In a skinned primitive, every vertex has a joint.
Deformation decode_deformation(const FilePrimitive& primitive, const VertexChoice& choice);

}  // namespace cullis::scene::gltf
