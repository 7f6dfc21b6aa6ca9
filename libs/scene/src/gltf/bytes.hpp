#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string_view>

namespace cullis::scene::gltf {

/// Memory that is about to be overwritten. A vector would first zero it, on one core.
using UnsetBytes = std::unique_ptr<char[]>;  // NOLINT(modernize-avoid-c-arrays)

inline UnsetBytes unset_bytes(size_t size) {
    return UnsetBytes(new char[size]);
}

/// A file's content, followed by the padding that JSON needs. Its address survives a move.
class FileBytes {
public:
    /// Throws an input error that gives the cause, but not the path.
    explicit FileBytes(const std::filesystem::path& path);

    std::string_view view() const { return {bytes_.get(), size_}; }

private:
    size_t size_;
    UnsetBytes bytes_;
};

/// A little-endian value at any alignment.
template <typename Value>
Value load(const char* bytes) {
    static_assert(std::endian::native == std::endian::little);
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace cullis::scene::gltf
