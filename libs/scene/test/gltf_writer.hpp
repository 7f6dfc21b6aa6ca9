#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cullis/scene/gltf.hpp"

namespace cullis::scene {

template <typename Value>
std::string bytes_of(std::initializer_list<Value> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Value)};
}

/// The x of each corner of each triangle. Tests give each vertex an x of its own.
using Faces = std::vector<std::array<float, 3>>;
Faces faces_of(const Mesh& mesh);

/// Builds a glTF file in a folder of its own. It starts as one node with one triangle, whose positions (0, 0, 0),
/// (1, 0, 0) and (2, 1, 0) are accessor 0 and buffer view 0. In the JSON given to it, ' stands for ".
class Gltf : public testing::Test {
protected:
    Gltf();
    ~Gltf() override;

    /// Sets a top-level member, or removes it if `json` is empty.
    void set(const std::string& name, const std::string& json);
    /// Makes a primitive with these members the only one of the only mesh.
    void set_primitive(const std::string& members);

    // Each appends to its array, whose indices count up from 1.
    void add_view(std::string_view bytes, const std::string& more_members = "");
    void add_accessor(const std::string& members);
    /// Adds a view, and an accessor of floats that fills it.
    void add_floats(const std::string& type, std::initializer_list<float> values);

    std::string json() const;
    std::string glb() const;
    const std::string& binary() const { return binary_; }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    const std::filesystem::path& folder() const { return folder_; }

    /// Writes `glb()` and reads it.
    Scene read() const;

    /// Whether reading throws an input error of one line that starts with the path and then `start`.
    static testing::AssertionResult refused(const std::filesystem::path& path, const std::string& start);
    testing::AssertionResult refused(const std::string& start) const;

private:
    std::filesystem::path folder_;
    std::map<std::string, std::string> members_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::string binary_;
};

}  // namespace cullis::scene
