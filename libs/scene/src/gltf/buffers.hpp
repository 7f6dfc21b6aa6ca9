#pragma once

#include <cstddef>
#include <filesystem>
#include <forward_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gltf/bytes.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

struct BufferView {
    std::string_view bytes;
    size_t stride = 0;  ///< 0 if elements are packed.
};

/// A file's buffers, loaded, and its buffer views, each known to lie within its buffer.
class Buffers {
public:
    /// `binary` is a GLB's binary chunk. It and the document must outlive the buffers.
    Buffers(const Document& document, std::optional<std::string_view> binary, const std::filesystem::path& folder);

    const BufferView& view(const Json& index) const { return views_[index.index_into(view_items_)]; }

    /// The bytes behind all buffers. Those that several share count once.
    size_t total_size() const { return total_size_; }

private:
    std::string_view load_uri(const Json& uri, const std::filesystem::path& folder);

    Collection view_items_;
    std::map<std::filesystem::path, FileBytes> files_;
    std::forward_list<std::string> decoded_;
    std::vector<BufferView> views_;
    size_t total_size_;
};

}  // namespace cullis::scene::gltf
