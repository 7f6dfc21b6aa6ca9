#include "gltf_writer.hpp"

#include <algorithm>

namespace cullis::scene {
namespace {

std::string array_of(const std::vector<std::string>& objects) {
    std::string text;
    for (const std::string& members : objects) text += (text.empty() ? "{" : ",{") + members + '}';
    return '[' + text + ']';
}

std::string chunk(std::string_view type, std::string data, char padding) {
    data.resize((data.size() + 3) / 4 * 4, padding);
    return bytes_of({static_cast<uint32_t>(data.size())}) + std::string(type) + data;
}

}  // namespace

GltfWriter::GltfWriter() {
    set("asset", "{'version':'2.0'}");
    set("nodes", "[{'mesh':0}]");
    set_primitive("'attributes':{'POSITION':0}");
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0});
}

void GltfWriter::set(const std::string& name, const std::string& json) {
    members_[name] = json;
}

void GltfWriter::set_primitive(const std::string& members) {
    set("meshes", "[{'primitives':[{" + members + "}]}]");
}

std::string GltfWriter::store(std::string_view bytes) {
    const size_t offset = binary_.size();
    binary_ += bytes;
    return "'buffer':0,'byteOffset':" + std::to_string(offset) + ",'byteLength':" + std::to_string(bytes.size());
}

void GltfWriter::add_view(std::string_view bytes, const std::string& more_members) {
    views_.push_back(store(bytes) + (more_members.empty() ? "" : ",") + more_members);
}

void GltfWriter::add_meshopt_view(std::string_view stream, const std::string& members, const std::string& extension) {
    views_.push_back("'buffer':1,'byteLength':1,'extensions':{'" + extension + "':{" + members + ',' + store(stream) +
                     "}}");
    has_fallback_buffer_ = true;
}

void GltfWriter::add_accessor(const std::string& members) {
    accessors_.push_back(members);
}

void GltfWriter::add_array(const std::string& type, int component_type, size_t component_count,
                           std::string_view bytes) {
    const size_t rows = type == "SCALAR" ? 1 : type.back() - '0';
    const size_t width = type.starts_with("MAT") ? rows * rows : rows;
    add_accessor("'bufferView':" + std::to_string(views_.size()) +
                 ",'componentType':" + std::to_string(component_type) + ",'type':'" + type +
                 "','count':" + std::to_string(component_count / width));
    add_view(bytes);
}

void GltfWriter::add_floats(const std::string& type, std::initializer_list<float> values) {
    add_array(type, 5126, values.size(), bytes_of(values));
}

void GltfWriter::add_bytes(const std::string& type, std::initializer_list<uint8_t> values) {
    add_array(type, 5121, values.size(), bytes_of(values));
}

std::string GltfWriter::json() const {
    std::map<std::string, std::string> members = members_;
    members.try_emplace("buffers", "[{'byteLength':" + std::to_string(binary_.size()) +
                                       (has_fallback_buffer_ ? "},{'byteLength':1}]" : "}]"));
    members.try_emplace("bufferViews", array_of(views_));
    members.try_emplace("accessors", array_of(accessors_));
    std::string text;
    for (const auto& [name, value] : members) {
        if (!value.empty()) text.append(text.empty() ? "{'" : ",\n'").append(name).append("':").append(value);
    }
    std::ranges::replace(text, '\'', '"');
    return text + '}';
}

std::string GltfWriter::glb() const {
    const std::string chunks = chunk("JSON", json(), ' ') + chunk({"BIN\0", 4}, binary_, '\0');
    return "glTF" + bytes_of({2U, static_cast<uint32_t>(12 + chunks.size())}) + chunks;
}

}  // namespace cullis::scene
