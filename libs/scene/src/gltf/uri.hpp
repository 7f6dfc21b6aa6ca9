#pragma once

#include <filesystem>
#include <string>

#include "gltf/json.hpp"

namespace cullis::scene::gltf {

bool is_data_uri(const Json& uri);

/// The bytes of a data URI, which must be in base64.
std::string decode_data_uri(const Json& uri);

/// The file that a URI names, relative to the glTF file's folder. A URI with a scheme or a host is refused.
std::filesystem::path local_path(const Json& uri);

}  // namespace cullis::scene::gltf
