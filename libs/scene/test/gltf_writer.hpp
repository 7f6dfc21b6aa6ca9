#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cullis::scene {

template <typename Value>
std::string bytes_of(std::span<const Value> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename Value>
std::string bytes_of(std::initializer_list<Value> values) {
    return bytes_of(std::span(values));
}

/// Builds a glTF file. It starts as one node with one triangle, whose positions (0, 0, 0), (1, 0, 0) and (2, 1, 0) are
/// accessor 0 and buffer view 0. In the JSON given to it, ' stands for ".
class GltfWriter {
public:
    GltfWriter();

    /// Sets a top-level member, or removes it if `json` is empty.
    void set(const std::string& name, const std::string& json);
    /// Makes a primitive with these members the only one of the only mesh.
    void set_primitive(const std::string& members);

    // Each appends to its array, whose indices count up from 1.
    void add_view(std::string_view bytes, const std::string& more_members = "");
    /// Adds a view of a fallback buffer, whose extension has these members and names `stream`.
    void add_meshopt_view(std::string_view stream, const std::string& members,
                          const std::string& extension = "EXT_meshopt_compression");
    void add_accessor(const std::string& members);
    // Each adds a view, and an accessor that fills it.
    void add_floats(const std::string& type, std::initializer_list<float> values);
    void add_bytes(const std::string& type, std::initializer_list<uint8_t> values);

    std::string json() const;
    std::string glb() const;
    const std::string& binary() const { return binary_; }

private:
    void add_array(const std::string& type, int component_type, size_t component_count, std::string_view bytes);
    /// Appends to the binary chunk, and returns the members that name the bytes.
    std::string store(std::string_view bytes);

    std::map<std::string, std::string> members_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::string binary_;
    bool has_fallback_buffer_ = false;
};

}  // namespace cullis::scene
