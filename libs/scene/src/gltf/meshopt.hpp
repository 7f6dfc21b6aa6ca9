#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string_view>

#include "gltf/bytes.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// What EXT_meshopt_compression, or its successor KHR_meshopt_compression, adds to a buffer or a buffer view.
std::optional<Json> find_meshopt(const Json& owner);

/// The content of a compressed buffer view, which is decoded when it is first asked for.
class MeshoptStream {
public:
    using Decode = int (*)(void* elements, size_t count, size_t stride, const unsigned char* stored, size_t size);
    using Filter = void (*)(void* elements, size_t count, size_t stride);

    /// `extension` is the view's, and `stored` the bytes that it names, which must outlive the stream.
    MeshoptStream(const Json& extension, std::string_view stored);

    size_t size() const { return count_ * stride_; }

    /// Any number of threads may call at once.
    std::string_view bytes();

private:
    Json extension_;
    std::string_view stored_;
    size_t count_;
    size_t stride_;
    Decode decode_;
    Filter filter_;  ///< If any.

    std::mutex mutex_;
    UnsetBytes decoded_;
};

}  // namespace cullis::scene::gltf
