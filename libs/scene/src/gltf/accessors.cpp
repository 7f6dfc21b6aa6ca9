#include "gltf/accessors.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "finite.hpp"
#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

// In the order of Shape.
constexpr std::array<std::string_view, 7> shape_names{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
constexpr std::array<uint8_t, 7> component_counts{1, 2, 3, 4, 4, 9, 16};

/// An element of any accessor that has no buffer view.
constexpr std::array<char, sizeof(glm::mat4)> zero_element{};

size_t size_of(ComponentType type) {
    if (type == ComponentType::int8 || type == ComponentType::uint8) return 1;
    return type == ComponentType::int16 || type == ComponentType::uint16 ? 2 : 4;
}

bool is_unsigned(ComponentType type) {
    return type == ComponentType::uint8 || type == ComponentType::uint16 || type == ComponentType::uint32;
}

ComponentType read_component_type(const Json& code) {
    using enum ComponentType;
    const size_t number = code.natural();
    for (const ComponentType type : {int8, uint8, int16, uint16, uint32, float32}) {
        if (std::cmp_equal(number, std::to_underlying(type))) return type;
    }
    code.refuse(std::to_string(number) + " is not a component type");
}

Shape read_shape(const Json& name) {
    for (size_t i = 0; i < shape_names.size(); ++i) {
        if (shape_names[i] == name.string()) return static_cast<Shape>(i);
    }
    name.refuse(quote(name.string()) + " is not an accessor type");
}

/// The first of `count` elements that `owner` places in a view, all of which must fit.
Accessor::Start locate(const Json& owner, const BufferView& view, size_t count, size_t size, size_t stride) {
    const size_t offset = owner.natural_or("byteOffset", 0);
    if (count == 0) return {};
    if (offset + size > view.size() || count - 1 > (view.size() - offset - size) / stride) {
        owner.refuse(std::to_string(count) + " elements from byte " + std::to_string(offset) +
                     " do not fit in a buffer view of " + std::to_string(view.size()) + " bytes");
    }
    return {&view, offset};
}

std::shared_ptr<Accessor::Sparse> read_sparse(const Json& json, const Buffers& buffers, size_t value_size) {
    const Json indices = json.at("indices");
    const Json values = json.at("values");
    const size_t count = json.at("count").natural();
    if (count > UINT32_MAX) json.refuse("has 2^32 elements or more");
    const ComponentType index_type = read_component_type(indices.at("componentType"));
    if (!is_unsigned(index_type)) indices.refuse("must be unsigned integers");
    const size_t index_size = size_of(index_type);
    const Accessor::Start first_index =
        locate(indices, buffers.view(indices.at("bufferView")), count, index_size, index_size);
    const Accessor::Start first_value =
        locate(values, buffers.view(values.at("bufferView")), count, value_size, value_size);
    return std::make_shared<Accessor::Sparse>(count, index_type, first_index, first_value);
}

Accessor read_accessor(const Json& json, size_t number, const Buffers& buffers) {
    Accessor accessor{.number = static_cast<uint32_t>(number),
                      .count = json.at("count").natural(),
                      .shape = read_shape(json.at("type")),
                      .component_type = read_component_type(json.at("componentType")),
                      .normalised = json.boolean_or("normalized", false)};
    if (accessor.count > UINT32_MAX) json.refuse("has 2^32 elements or more");
    const size_t size = accessor.element_size();
    if (const std::optional<Json> view_index = json.find("bufferView")) {
        const BufferView& view = buffers.view(*view_index);
        accessor.stride = view.stride != 0 ? view.stride : size;
        if (accessor.stride < size) json.refuse("its elements are longer than its buffer view's stride");
        accessor.start = locate(json, view, accessor.count, size, accessor.stride);
    }
    if (const std::optional<Json> sparse = json.find("sparse")) accessor.sparse = read_sparse(*sparse, buffers, size);
    return accessor;
}

uint32_t load_index(const char* bytes, ComponentType type) {
    if (type == ComponentType::uint32) return load<uint32_t>(bytes);
    return type == ComponentType::uint16 ? load<uint16_t>(bytes) : load<uint8_t>(bytes);
}

template <typename Component>
glm::vec4 load_vector(const char* bytes, const Accessor& accessor) {
    glm::vec4 vector(0);
    const glm::length_t count = std::min<glm::length_t>(component_counts[std::to_underlying(accessor.shape)], 4);
    for (glm::length_t i = 0; i < count; ++i) {
        vector[i] = static_cast<float>(load<Component>(bytes + i * sizeof(Component)));
        if (std::is_integral_v<Component> && accessor.normalised)
            vector[i] = std::max(vector[i] / static_cast<float>(std::numeric_limits<Component>::max()), -1.0f);
    }
    return vector;
}

}  // namespace

size_t Accessor::component_count() const {
    return component_counts[std::to_underlying(shape)];
}

size_t Accessor::element_size() const {
    return component_count() * size_of(component_type);
}

std::span<const Accessor::Replacement> Accessor::replacements() const {
    if (!sparse) return {};
    const std::scoped_lock lock(sparse->sorted_mutex);
    if (sparse->sorted.size() == sparse->count) return sparse->sorted;
    const char* indices = sparse->indices.address();
    std::vector<Replacement> list(sparse->count);
    for (uint32_t place = 0; place < list.size(); ++place) {
        const uint32_t element = load_index(indices + place * size_of(sparse->index_type), sparse->index_type);
        if (element >= count) refuse("sparse index " + std::to_string(element) + " is out of range");
        list[place] = {element, place};
    }
    // glTF asks for this order, but other readers do not insist on it.
    const auto order = [](const Replacement& one) { return std::pair(one.element, ~one.place); };
    if (!std::ranges::is_sorted(list, {}, order)) std::ranges::sort(list, {}, order);
    return sparse->sorted = std::move(list);
}

void Accessor::refuse(const std::string& fault) const {
    gltf::refuse("accessors[" + std::to_string(number) + "]: " + fault);
}

Accessors::Accessors(const Document& document, const Buffers& buffers)
    : items_(document.collection("accessors")),
      accessors_(items_.size()),
      max_unbacked_count_(std::max(buffers.total_size(), free_unbacked_elements)) {
    parallel_for(items_.size(), [&](size_t i) { accessors_[i] = read_accessor(items_.parse(i), i, buffers); });
}

const Accessor& Accessors::unbounded_at(const Json& index, std::optional<Shape> shape) const {
    const Accessor& accessor = accessors_[index.index_into(items_)];
    if (shape && accessor.shape != *shape) {
        index.refuse("needs a " + std::string(shape_names[std::to_underlying(*shape)]) + ", but accessors[" +
                     std::to_string(accessor.number) + "] is a " +
                     std::string(shape_names[std::to_underlying(accessor.shape)]));
    }
    return accessor;
}

const Accessor& Accessors::at(const Json& index, std::optional<Shape> shape) const {
    const Accessor& accessor = unbounded_at(index, shape);
    if (!accessor.start.view && accessor.count > max_unbacked_count_)
        accessor.refuse("has no buffer view, and more elements than the file has bytes of data");
    return accessor;
}

const Accessor& Accessors::indices_at(const Json& index) const {
    const Accessor& accessor = at(index, Shape::scalar);
    if (!is_unsigned(accessor.component_type)) accessor.refuse("indices must be unsigned integers");
    return accessor;
}

Elements::Elements(const Accessor& accessor)
    : accessor_(accessor),
      bytes_(accessor.start.address()),
      replacements_(accessor.replacements()),
      replacing_bytes_(accessor.sparse ? accessor.sparse->values.address() : nullptr) {}

const char* Elements::address(size_t element) const {
    if (!replacements_.empty()) {
        const auto found = std::ranges::lower_bound(replacements_, element, {}, &Accessor::Replacement::element);
        if (found != replacements_.end() && found->element == element)
            return replacing_bytes_ + found->place * accessor_.element_size();
    }
    return bytes_ ? bytes_ + element * accessor_.stride : zero_element.data();
}

glm::vec4 Elements::vector_at(const char* bytes) const {
    switch (accessor_.component_type) {
        case ComponentType::int8:
            return load_vector<int8_t>(bytes, accessor_);
        case ComponentType::uint8:
            return load_vector<uint8_t>(bytes, accessor_);
        case ComponentType::int16:
            return load_vector<int16_t>(bytes, accessor_);
        case ComponentType::uint16:
            return load_vector<uint16_t>(bytes, accessor_);
        case ComponentType::uint32:
            return load_vector<uint32_t>(bytes, accessor_);
        case ComponentType::float32:
            return load_vector<float>(bytes, accessor_);
    }
    std::unreachable();
}

glm::vec4 Elements::require_finite(const glm::vec4& value, size_t element) const {
    if (!is_finite(value)) accessor_.refuse("element " + std::to_string(element) + " is not finite");
    return value;
}

glm::vec4 Elements::operator[](size_t element) const {
    return vector_at(address(element));
}

glm::vec4 Elements::finite(size_t element) const {
    return require_finite((*this)[element], element);
}

glm::mat4 Elements::matrix(size_t element) const {
    const size_t column_size = accessor_.element_size() / 4;
    glm::mat4 matrix;
    for (glm::length_t i = 0; i < 4; ++i)
        matrix[i] = require_finite(vector_at(address(element) + i * column_size), element);
    return matrix;
}

uint32_t Elements::index(size_t element) const {
    return load_index(address(element), accessor_.component_type);
}

}  // namespace cullis::scene::gltf
