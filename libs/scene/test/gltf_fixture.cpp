#include "gltf_fixture.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include "cullis/error.hpp"

namespace cullis::scene {

Faces faces_of(const Mesh& mesh) {
    Faces faces;
    for (const Meshlet& meshlet : mesh.meshlets) {
        const auto x = [&](uint8_t corner) { return mesh.vertices[meshlet.first_vertex + corner].position.x; };
        for (const auto [a, b, c] : std::span(mesh.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count))
            faces.push_back({x(a), x(b), x(c)});
    }
    return faces;
}

size_t vertex_at(const Mesh& mesh, float x) {
    return std::ranges::find(mesh.vertices, x, [](const Vertex& vertex) { return vertex.position.x; }) -
           mesh.vertices.begin();
}

std::vector<Displacement> displacements_at(const Mesh& mesh, float x) {
    const size_t vertex = vertex_at(mesh, x);
    const Deformation& deformation = mesh.deformation;
    return {deformation.displacements.begin() + deformation.starts.at(vertex).displacement,
            deformation.displacements.begin() + deformation.starts.at(vertex + 1).displacement};
}

std::string repeated(const std::string& item, size_t count) {
    std::string array = '[' + item;
    for (size_t i = 1; i < count; ++i) array += ',' + item;
    return array + ']';
}

Gltf::Gltf() : folder_(std::filesystem::temp_directory_path() / ("cullis-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(folder_);
}

Gltf::~Gltf() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Gltf::write(const std::filesystem::path& name, std::string_view bytes) const {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

Scene Gltf::read(const ReadOptions& options) const {
    return read_gltf(write("a.glb", glb()), options);
}

std::string Gltf::warning() const {
    const Scene scene = read();
    if (scene.warnings.empty()) return {};
    const std::string path = (folder_ / "a.glb").string() + ": ";
    EXPECT_TRUE(scene.warnings.size() == 1 && scene.warnings[0].starts_with(path)) << scene.warnings[0];
    return scene.warnings[0].substr(path.size());
}

testing::AssertionResult Gltf::refused(const std::filesystem::path& path, const std::string& start,
                                       const ReadOptions& options) {
    try {
        read_gltf(path, options);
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
