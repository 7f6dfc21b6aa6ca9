#include "gltf/container.hpp"

#include <cstdint>

#include "gltf/bytes.hpp"
#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

using namespace std::string_view_literals;

constexpr size_t header_size = 12;       // "glTF", version, length of the file
constexpr size_t chunk_header_size = 8;  // length of the data, type

uint32_t word_at(std::string_view bytes, size_t offset) {
    return load<uint32_t>(&bytes[offset]);
}

/// Without a byte-order mark, and without the zeros that some programs pad with in place of spaces.
std::string_view trimmed_json(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || text[start] != '{')
        refuse("not a glTF file: it holds no JSON object in UTF-8");
    return text.substr(0, text.find_last_not_of(" \t\r\n\0"sv) + 1);
}

std::string_view glb_chunks(std::string_view file) {
    if (file.size() < header_size) refuse("GLB header: the file is cut short");
    const uint32_t version = word_at(file, 4);
    const uint32_t length = word_at(file, 8);
    if (version != 2) refuse("GLB header: the version is " + std::to_string(version) + ", not 2");
    if (length > file.size()) {
        refuse("GLB header: the file is cut short, at " + std::to_string(file.size()) + " of " +
               std::to_string(length) + " bytes");
    }
    if (length < header_size + chunk_header_size) refuse("GLB header: the length leaves no room for a chunk");
    return file.substr(header_size, length - header_size);
}

Container open_glb(std::string_view file) {
    Container container;
    std::string_view chunks = glb_chunks(file);
    for (size_t number = 0; chunks.size() >= chunk_header_size && !container.binary; ++number) {
        const uint32_t length = word_at(chunks, 0);
        const std::string_view type = chunks.substr(4, 4);
        const std::string_view data = chunks.substr(chunk_header_size, length);
        if (data.size() < length) refuse("GLB chunk " + std::to_string(number) + ": runs past the end of the file");
        if (number == 0) {
            if (type != "JSON") refuse("GLB chunk 0: must be the JSON");
            container.json = trimmed_json(data);
        } else if (type == "BIN\0"sv) {
            container.binary = data;
        }
        chunks.remove_prefix(chunk_header_size + length);
    }
    return container;
}

}  // namespace

Container open_container(std::string_view file) {
    if (file.empty()) refuse("the file is empty");
    return file.starts_with("glTF") ? open_glb(file) : Container{.json = trimmed_json(file)};
}

}  // namespace cullis::scene::gltf
