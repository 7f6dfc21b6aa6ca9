#include "gltf_writer.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include "cullis/error.hpp"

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

Faces faces_of(const Mesh& mesh) {
    Faces faces;
    for (const Meshlet& meshlet : mesh.meshlets) {
        const auto x = [&](uint8_t corner) { return mesh.vertices[meshlet.first_vertex + corner].position.x; };
        for (const auto [a, b, c] : std::span(mesh.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count))
            faces.push_back({x(a), x(b), x(c)});
    }
    return faces;
}

Gltf::Gltf() : folder_(std::filesystem::temp_directory_path() / ("cullis-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(folder_);
    set("asset", "{'version':'2.0'}");
    set("nodes", "[{'mesh':0}]");
    set_primitive("'attributes':{'POSITION':0}");
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0});
}

Gltf::~Gltf() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void Gltf::set(const std::string& name, const std::string& json) {
    members_[name] = json;
}

void Gltf::set_primitive(const std::string& members) {
    set("meshes", "[{'primitives':[{" + members + "}]}]");
}

void Gltf::add_view(std::string_view bytes, const std::string& more_members) {
    views_.push_back("'buffer':0,'byteOffset':" + std::to_string(binary_.size()) + ",'byteLength':" +
                     std::to_string(bytes.size()) + (more_members.empty() ? "" : ",") + more_members);
    binary_ += bytes;
}

void Gltf::add_accessor(const std::string& members) {
    accessors_.push_back(members);
}

void Gltf::add_floats(const std::string& type, std::initializer_list<float> values) {
    const size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    add_accessor("'bufferView':" + std::to_string(views_.size()) + ",'componentType':5126,'type':'" + type +
                 "','count':" + std::to_string(values.size() / width));
    add_view(bytes_of(values));
}

std::string Gltf::json() const {
    std::map<std::string, std::string> members = members_;
    members.try_emplace("buffers", "[{'byteLength':" + std::to_string(binary_.size()) + "}]");
    members.try_emplace("bufferViews", array_of(views_));
    members.try_emplace("accessors", array_of(accessors_));
    std::string text;
    for (const auto& [name, value] : members) {
        if (!value.empty()) text.append(text.empty() ? "{'" : ",\n'").append(name).append("':").append(value);
    }
    std::ranges::replace(text, '\'', '"');
    return text + '}';
}

std::string Gltf::glb() const {
    const std::string chunks = chunk("JSON", json(), ' ') + chunk({"BIN\0", 4}, binary_, '\0');
    return "glTF" + bytes_of({2U, static_cast<uint32_t>(12 + chunks.size())}) + chunks;
}

std::filesystem::path Gltf::write(const std::filesystem::path& name, std::string_view bytes) const {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

Scene Gltf::read() const {
    return read_gltf(write("a.glb", glb()));
}

testing::AssertionResult Gltf::refused(const std::filesystem::path& path, const std::string& start) {
    try {
        read_gltf(path);
    } catch (const Error& error) {
        const std::string_view line = error.what();
        const bool as_expected = error.kind() == Error::Kind::input && !line.contains('\n') &&
                                 line.starts_with(path.string() + ": " + start);
        return testing::AssertionResult(as_expected) << line;
    }
    return testing::AssertionFailure() << "it was read";
}

testing::AssertionResult Gltf::refused(const std::string& start) const {
    return refused(write("a.glb", glb()), start);
}

}  // namespace cullis::scene
