#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cullis::scene::gltf {

/// How many bytes must be readable after the end of a document's text.
inline constexpr size_t json_padding = 64;

class Collection;

/// A JSON value that knows where in the file it stands. Asking it for a type that it does not have throws an input
/// error that names the place. Strings stay valid while any value from the same item does.
class Json {
public:
    /// A member of this object. One that is null counts as missing.
    std::optional<Json> find(std::string_view key) const;
    Json at(std::string_view key) const;
    std::vector<std::pair<std::string_view, Json>> members() const;
    std::vector<Json> items() const;
    /// The object that an extension adds to this one.
    std::optional<Json> find_extension(std::string_view name) const;
    /// The items of a member that is an array, or none if it is missing.
    std::vector<Json> items_of(std::string_view key) const;

    bool boolean() const;
    std::string_view string() const;
    double number() const;  ///< Always finite.
    void read_numbers(std::span<double> numbers) const;

    /// A whole number from 0 to 2^53, however it is written.
    size_t natural() const;
    uint32_t index_into(const Collection& collection) const;
    std::vector<uint32_t> indices_into(const Collection& collection) const;

    // Members that have a default.
    bool boolean_or(std::string_view key, bool fallback) const;
    std::string_view string_or(std::string_view key, std::string_view fallback) const;
    double number_or(std::string_view key, double fallback) const;
    size_t natural_or(std::string_view key, size_t fallback) const;
    template <glm::length_t Length>
    glm::vec<Length, double> vector_or(std::string_view key, glm::vec<Length, double> fallback) const {
        if (const std::optional<Json> value = find(key)) value->read_numbers({glm::value_ptr(fallback), Length});
        return fallback;
    }

    [[noreturn]] void refuse(const std::string& fault) const;

private:
    friend class Collection;
    friend class Document;

    struct Tree;
    /// The bytes of a simdjson element. Its header takes seconds to compile, so only json.cpp includes it.
    using Handle = std::array<size_t, 2>;

    Json(std::shared_ptr<const Tree> tree, Handle handle) : tree_(std::move(tree)), handle_(handle) {}
    static Json parse(std::string_view text, std::string_view name, std::optional<size_t> index);

    std::shared_ptr<const Tree> tree_;
    Handle handle_;
};

/// One of a document's top-level arrays, such as "nodes".
class Collection {
public:
    Collection(std::string_view name, std::span<const std::string_view> texts) : name_(name), texts_(texts) {}

    std::string_view name() const { return name_; }
    size_t size() const { return texts_.size(); }

    /// Parses an item, anew at each call. Any number of threads may call at once.
    Json parse(size_t index) const;

    [[noreturn]] void refuse(size_t index, const std::string& fault) const;

private:
    std::string_view name_;
    std::span<const std::string_view> texts_;
};

/// A glTF file's JSON, cut into the items of its top-level arrays, which are parsed only when asked for. So a million
/// nodes are parsed on all cores, each in its core's cache, and no tree of the whole file is ever in memory.
class Document {
public:
    /// The text must outlive the document, and be followed by `json_padding` readable bytes.
    explicit Document(std::string_view text);

    /// Empty if the file has none. `name` must outlive the result, here and below.
    Collection collection(std::string_view name) const;

    /// Parses a top-level member that is not an array.
    std::optional<Json> find(std::string_view name) const;

private:
    std::map<std::string, std::vector<std::string_view>, std::less<>> arrays_;
    std::map<std::string, std::string_view, std::less<>> others_;
};

}  // namespace cullis::scene::gltf
