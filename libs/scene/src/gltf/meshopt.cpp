#include "gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <string>
#include <utility>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

// The library only asserts what it needs of counts and strides, so each is checked here.

constexpr size_t max_attribute_stride = 256;

void require_stride(const Json& extension, size_t stride, bool fits, std::string_view user) {
    if (!fits) extension.refuse(quote(user) + " cannot have a stride of " + std::to_string(stride));
}

MeshoptStream::Decode read_mode(const Json& extension, size_t count, size_t stride) {
    const std::string_view mode = extension.at("mode").string();
    if (mode == "ATTRIBUTES") {
        require_stride(extension, stride, stride > 0 && stride % 4 == 0 && stride <= max_attribute_stride, mode);
        return &meshopt_decodeVertexBuffer;
    }
    if (mode != "TRIANGLES" && mode != "INDICES") extension.refuse(quote(mode) + " is not a compression mode");
    require_stride(extension, stride, stride == 2 || stride == 4, mode);
    if (mode == "INDICES") return &meshopt_decodeIndexSequence;
    if (count % 3 != 0) extension.refuse(std::to_string(count) + " indices are not whole triangles");
    return &meshopt_decodeIndexBuffer;
}

MeshoptStream::Filter read_filter(const Json& extension, size_t stride) {
    const std::string_view filter = extension.string_or("filter", "NONE");
    if (filter == "NONE") return nullptr;
    if (filter == "EXPONENTIAL") {
        require_stride(extension, stride, stride % 4 == 0, filter);
        return &meshopt_decodeFilterExp;
    }
    if (filter == "QUATERNION") {
        require_stride(extension, stride, stride == 8, filter);
        return &meshopt_decodeFilterQuat;
    }
    if (filter != "OCTAHEDRAL" && filter != "COLOR") extension.refuse(quote(filter) + " is not a filter");
    require_stride(extension, stride, stride == 4 || stride == 8, filter);
    return filter == "COLOR" ? &meshopt_decodeFilterColor : &meshopt_decodeFilterOct;
}

}  // namespace

std::optional<Json> find_meshopt(const Json& owner) {
    return owner.find_extension("KHR_meshopt_compression").or_else([&] {
        return owner.find_extension("EXT_meshopt_compression");
    });
}

MeshoptStream::MeshoptStream(const Json& extension, std::string_view stored)
    : extension_(extension),
      stored_(stored),
      count_(extension.at("count").natural()),
      stride_(extension.at("byteStride").natural()),
      decode_(read_mode(extension, count_, stride_)),
      filter_(read_filter(extension, stride_)) {}

std::string_view MeshoptStream::bytes() {
    const std::scoped_lock lock(mutex_);
    if (!decoded_) {
        UnsetBytes decoded = unset_bytes(size());
        const auto* stored = reinterpret_cast<const unsigned char*>(stored_.data());
        if (decode_(decoded.get(), count_, stride_, stored, stored_.size()) != 0)
            extension_.refuse("the compressed data is damaged");
        if (filter_) filter_(decoded.get(), count_, stride_);
        decoded_ = std::move(decoded);
    }
    return {decoded_.get(), size()};
}

}  // namespace cullis::scene::gltf
