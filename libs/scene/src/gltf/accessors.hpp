#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gltf/buffers.hpp"
#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// With glTF's codes.
enum class ComponentType { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

enum class Shape { scalar, vec2, vec3, vec4, mat2, mat3, mat4 };

/// Where an array of typed elements lies. Every byte that it names is known to be within its buffer view.
struct Accessor {
    /// Where a first element is.
    struct Start {
        const BufferView* view = nullptr;
        size_t offset = 0;

        /// Null if there is no view. A compressed one is decoded for this.
        const char* address() const { return view ? &view->bytes()[offset] : nullptr; }
    };

    /// An element that a sparse accessor replaces, and the place of its value.
    struct Replacement {
        uint32_t element;
        uint32_t place;
    };

    /// Packed elements that replace those at the given indices.
    struct Sparse {
        size_t count = 0;
        ComponentType index_type = ComponentType::uint32;
        Start indices;
        Start values;

        /// Made when they are first needed, and then shared, as thousands of primitives may each use a little of one
        /// accessor.
        std::vector<Replacement> sorted;
        std::mutex sorted_mutex;
    };

    uint32_t number = 0;  ///< Its index in the file.
    size_t count = 0;     ///< Below 2^32.
    Shape shape = Shape::scalar;
    ComponentType component_type = ComponentType::float32;
    bool normalised = false;
    Start start;  ///< With no buffer view, the elements are zero.
    size_t stride = 0;
    std::shared_ptr<Sparse> sparse;  ///< If it is.

    size_t component_count() const;
    size_t element_size() const;

    /// By rising element; of two for one element, the later comes first. Any number of threads may call at once.
    std::span<const Replacement> replacements() const;

    [[noreturn]] void refuse(const std::string& fault) const;
};

/// All of a file's accessors. The document and the buffers must outlive them.
class Accessors {
public:
    Accessors(const Document& document, const Buffers& buffers);

    /// The accessor that `index` names. If a shape is given, it must have that shape.
    const Accessor& at(const Json& index, std::optional<Shape> shape) const;

    /// The same for one whose count the caller checks, or replaces: with no buffer view, it may be any.
    const Accessor& unbounded_at(const Json& index, std::optional<Shape> shape) const;

    /// The same as `at` for one that must hold unsigned integers.
    const Accessor& indices_at(const Json& index) const;

private:
    Collection items_;
    std::vector<Accessor> accessors_;
    size_t max_unbacked_count_;
};

/// Random access to the elements of an accessor. Nothing is copied.
class Elements {
public:
    explicit Elements(const Accessor& accessor);

    /// Components that the shape lacks are zero.
    glm::vec4 operator[](size_t element) const;

    /// The same, but one that is infinite or not a number is refused.
    glm::vec4 finite(size_t element) const;

    /// For an accessor of 4 by 4 matrices. One that is not finite is refused.
    glm::mat4 matrix(size_t element) const;

    /// For an accessor from `Accessors::indices_at`.
    uint32_t index(size_t element) const;

private:
    const char* address(size_t element) const;
    glm::vec4 vector_at(const char* bytes) const;
    glm::vec4 require_finite(const glm::vec4& value, size_t element) const;

    Accessor accessor_;
    const char* bytes_;
    std::span<const Accessor::Replacement> replacements_;
    const char* replacing_bytes_;
};

inline std::optional<Elements> elements_if_any(const Accessor* accessor) {
    return accessor ? std::optional<Elements>(*accessor) : std::nullopt;
}

}  // namespace cullis::scene::gltf
