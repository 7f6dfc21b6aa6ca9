#pragma once

#include <cstddef>
#include <filesystem>
#include <forward_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gltf/bytes.hpp"
#include "gltf/expansion.hpp"
#include "gltf/json.hpp"
#include "gltf/meshopt.hpp"

namespace cullis::scene::gltf {

struct BufferView {
    std::string_view stored;
    size_t stride = 0;                          ///< 0 if elements are packed.
    std::unique_ptr<MeshoptStream> compressed;  ///< If `stored` is not the content itself.

    size_t size() const { return compressed ? compressed->size() : stored.size(); }
    std::string_view bytes() const { return compressed ? compressed->bytes() : stored; }
};

/// A file's buffers, loaded, and its buffer views, each known to lie within its buffer.
class Buffers {
public:
    /// `binary` is a GLB's binary chunk. It and the document must outlive the buffers.
    Buffers(const Document& document, std::optional<std::string_view> binary, const std::filesystem::path& folder,
            ExpansionBudget& budget);

    const BufferView& view(const Json& index) const { return views_[index.index_into(view_items_)]; }

    /// The bytes behind all buffers, as stored. Those that several share count once.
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
