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

BufferView read_view(const Json& view, std::string_view buffer) {
    const size_t offset = view.natural_or("byteOffset", 0);
    const size_t length = view.at("byteLength").natural();
    if (offset + length > buffer.size()) {
        view.refuse("ends at byte " + std::to_string(offset + length) + ", but its buffer has " +
                    std::to_string(buffer.size()));
    }
    return {.bytes = buffer.substr(offset, length), .stride = view.natural_or("byteStride", 0)};
}

}  // namespace

Buffers::Buffers(const Document& document, std::optional<std::string_view> binary, const std::filesystem::path& folder)
    : view_items_(document.collection("bufferViews")),
      views_(view_items_.size()),
      total_size_(binary ? binary->size() : 0) {
    const Collection buffer_items = document.collection("buffers");
    std::vector<std::string_view> buffers;
    for (size_t i = 0; i < buffer_items.size(); ++i) {
        const Json buffer = buffer_items.parse(i);
        if (const std::optional<Json> uri = buffer.find("uri")) {
            buffers.push_back(declared_part(buffer, load_uri(*uri, folder)));
        } else if (i == 0 && binary) {
            buffers.push_back(declared_part(buffer, *binary));
        } else {
            buffer.refuse("has neither a URI nor a binary chunk");
        }
    }
    parallel_for(views_.size(), [&](size_t i) {
        const Json view = view_items_.parse(i);
        views_[i] = read_view(view, buffers[view.at("buffer").index_into(buffer_items)]);
    });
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
