#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cullis/scene/gltf.hpp"
#include "gltf_writer.hpp"

namespace cullis::scene {

/// The x of each corner of each triangle. Tests give each vertex an x of its own.
using Faces = std::vector<std::array<float, 3>>;
Faces faces_of(const Mesh& mesh);

/// The index of a vertex with that x.
size_t vertex_at(const Mesh& mesh, float x);

/// What morph targets do to the vertex with that x.
std::vector<Displacement> displacements_at(const Mesh& mesh, float x);

/// A JSON array of copies of `item`.
std::string repeated(const std::string& item, size_t count);

/// Some JSON, and how the message about it starts.
struct Damage {
    const char* json;
    const char* message;
};
using Damages = std::initializer_list<Damage>;

/// Writes a glTF file in a folder of its own, and reads it.
// NOLINTNEXTLINE(misc-multiple-inheritance): the fuzzer's seeds use the writer without GoogleTest
class Gltf : public testing::Test, protected GltfWriter {
protected:
    Gltf();
    ~Gltf() override;

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    const std::filesystem::path& folder() const { return folder_; }

    /// Writes `glb()` and reads it.
    Scene read(const ReadOptions& options = {}) const;

    /// The one warning that reading gives, without the path before it, or nothing.
    std::string warning() const;

    /// Whether reading throws an input error of one line that starts with the path and then `start`.
    static testing::AssertionResult refused(const std::filesystem::path& path, const std::string& start,
                                            const ReadOptions& options = {});
    testing::AssertionResult refused(const std::string& start) const;

private:
    std::filesystem::path folder_;
};

}  // namespace cullis::scene
