#include "gltf/buffers.hpp"

#include "gltf/refuse.hpp"
#include "gltf/uri.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

std::string_view declared_part(const Json& buffer, std::string_view bytes) {
    const size_t length = buffer.at("byteLength").natural();
    if (length > bytes.size())
        buffer.refuse("claims " + std::to_string(length) + " bytes, but there are " + std::to_string(bytes.size()));
    return bytes.substr(0, length);
}

bool is_fallback(const Json& buffer) {
    const std::optional<Json> extension = find_meshopt(buffer);
    return extension && extension->boolean_or("fallback", false);
}

/// The file's buffers. One that only stands in for compressed data has no content.
struct Contents {
    Collection items;
    std::vector<std::optional<std::string_view>> buffers;

    /// The bytes that a buffer view, or its extension, names.
    std::string_view range(const Json& json) const {
        const uint32_t index = json.at("buffer").index_into(items);
        const std::optional<std::string_view>& buffer = buffers[index];
        if (!buffer) items.refuse(index, "has neither a URI nor a binary chunk, or is only a fallback");
        const size_t offset = json.natural_or("byteOffset", 0);
        const size_t length = json.at("byteLength").natural();
        if (offset + length > buffer->size()) {
            json.refuse("ends at byte " + std::to_string(offset + length) + ", but its buffer has " +
                        std::to_string(buffer->size()));
        }
        return buffer->substr(offset, length);
    }
};

BufferView read_view(const Json& json, const Contents& contents, ExpansionBudget& budget) {
    const std::optional<Json> extension = find_meshopt(json);
    BufferView view{.stored = contents.range(extension ? *extension : json),
                    .stride = json.natural_or("byteStride", 0)};
    if (extension) {
        view.compressed = std::make_unique<MeshoptStream>(*extension, view.stored);
        budget.claim(*extension, view.stored.size(), view.size());
    }
    return view;
}

}  // namespace

Buffers::Buffers(const Document& document, std::optional<std::string_view> binary, const std::filesystem::path& folder,
                 ExpansionBudget& budget)
    : view_items_(document.collection("bufferViews")),
      views_(view_items_.size()),
      total_size_(binary ? binary->size() : 0) {
    Contents contents{.items = document.collection("buffers")};
    contents.buffers.resize(contents.items.size());
    for (size_t i = 0; i < contents.items.size(); ++i) {
        const Json buffer = contents.items.parse(i);
        if (is_fallback(buffer)) continue;
        if (const std::optional<Json> uri = buffer.find("uri")) {
            contents.buffers[i] = declared_part(buffer, load_uri(*uri, folder));
        } else if (i == 0 && binary) {
            contents.buffers[i] = declared_part(buffer, *binary);
        }
    }
    parallel_for(views_.size(), [&](size_t i) { views_[i] = read_view(view_items_.parse(i), contents, budget); });
}

std::string_view Buffers::load_uri(const Json& uri, const std::filesystem::path& folder) {
    if (is_data_uri(uri)) {
        const std::string& bytes = decoded_.emplace_front(decode_data_uri(uri));
        total_size_ += bytes.size();
        return bytes;
    }
    // However often and under whatever spelling a file is named, it is in memory once.
    std::error_code missing;
    const std::filesystem::path path = std::filesystem::canonical(folder / local_path(uri), missing);
    if (missing) uri.refuse(quote(uri.string()) + ": " + missing.message());
    try {
        const auto [file, is_new] = files_.try_emplace(path, path);
        if (is_new) total_size_ += file->second.view().size();
        return file->second.view();
    } catch (const Error& error) {
        uri.refuse(quote(uri.string()) + ": " + error.what());
    }
}

}  // namespace cullis::scene::gltf
