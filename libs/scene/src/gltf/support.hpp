#pragma once

#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// Refuses a file that is not glTF 2, or that requires an extension without which its geometry would be wrong.
void require_support(const Document& document);

}  // namespace cullis::scene::gltf
