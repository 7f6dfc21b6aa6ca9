#include "gltf/json.hpp"

#include <simdjson.h>

#include <bit>
#include <cmath>
#include <new>

#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {
namespace {

namespace dom = simdjson::dom;
namespace ondemand = simdjson::ondemand;

static_assert(json_padding >= simdjson::SIMDJSON_PADDING);

using Handle = std::array<size_t, 2>;

dom::element element_of(const Handle& handle) {
    return std::bit_cast<dom::element>(handle);
}

Handle handle_of(const dom::element& element) {
    return std::bit_cast<Handle>(element);
}

std::string place_of(std::string_view name, std::optional<size_t> index) {
    return std::string(name) + (index ? '[' + std::to_string(*index) + ']' : "");
}

[[noreturn]] void refuse_syntax(const std::string& place, simdjson::error_code error) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error == simdjson::CAPACITY) refuse("the JSON is longer than 4 GiB");
    if (error == simdjson::DEPTH_ERROR)
        refuse(place + ": the JSON nests past the limit of " + std::to_string(simdjson::DEFAULT_MAX_DEPTH) + " levels");
    std::string_view cause = simdjson::error_message(error);
    if (const size_t code_end = cause.find(": "); code_end != std::string_view::npos) cause.remove_prefix(code_end + 2);
    cause = cause.substr(0, cause.find_first_of(".:"));
    refuse((place.empty() ? "" : place + ": ") + "the JSON is damaged (" + std::string(cause) + ')');
}

/// The way from `root` down to `target`, such as ".primitives[2].indices". It is searched for when an error needs it,
/// so that values need not carry it.
std::string path_to(const Handle& target, const dom::element& root) {
    // A handle is a document and a position in it; the way leads through the last child that starts no later.
    std::string path;
    for (dom::element at = root; handle_of(at) != target;) {
        std::string step;
        if (dom::object object; !at.get(object)) {
            for (const auto [key, value] : object) {
                if (handle_of(value) > target) break;
                step = '.' + std::string(key);
                at = value;
            }
        } else if (dom::array array; !at.get(array)) {
            for (size_t index = 0; const dom::element item : array) {
                if (handle_of(item) > target) break;
                step = place_of("", index++);
                at = item;
            }
        }
        if (step.empty()) break;
        path += step;
    }
    return path;
}

template <typename Type>
Type as(const Json& json, const Handle& handle, const char* fault) {
    Type value{};
    if (element_of(handle).get(value)) json.refuse(fault);
    return value;
}

std::vector<std::string_view> item_texts(ondemand::array array) {
    std::vector<std::string_view> texts;
    for (ondemand::value item : array) texts.push_back(item.raw_json());
    return texts;
}

}  // namespace

struct Json::Tree {
    dom::document document;
    std::string_view name;
    std::optional<size_t> index;
};

Json Json::parse(std::string_view text, std::string_view name, std::optional<size_t> index) {
    // A parser's scratch memory grows with the text. Each thread keeps one for the many short items.
    constexpr size_t short_length = 1 << 16;
    thread_local dom::parser kept_parser;
    std::optional<dom::parser> own_parser;
    dom::parser& parser = text.size() <= short_length ? kept_parser : own_parser.emplace();
    parser.number_as_string(true);  // Or an integer past 64 bits is an error, even in a member that is never read.

    auto tree = std::make_shared<Tree>(dom::document(), name, index);
    dom::element root;
    constexpr bool copy_to_pad = false;
    if (const auto error =
            parser.parse_into_document(tree->document, text.data(), text.size(), copy_to_pad).get(root)) {
        // Exporters in Python write these unasked, and the parser's own message gives no hint of them.
        if (text.contains("NaN") || text.contains("Infinity"))
            gltf::refuse(place_of(name, index) + ": the JSON is damaged (NaN and Infinity are not numbers in JSON)");
        refuse_syntax(place_of(name, index), error);
    }
    return {std::move(tree), handle_of(root)};
}

void Json::refuse(const std::string& fault) const {
    gltf::refuse(place_of(tree_->name, tree_->index) + path_to(handle_, tree_->document.root()) + ": " + fault);
}

std::optional<Json> Json::find(std::string_view key) const {
    dom::element value;
    if (as<dom::object>(*this, handle_, "must be an object").at_key(key).get(value) || value.is_null()) return {};
    return Json(tree_, handle_of(value));
}

Json Json::at(std::string_view key) const {
    std::optional<Json> value = find(key);
    if (!value) refuse("lacks " + quote(key));
    return *std::move(value);
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> members;
    for (const auto [key, value] : as<dom::object>(*this, handle_, "must be an object")) {
        if (!value.is_null()) members.emplace_back(key, Json(tree_, handle_of(value)));
    }
    return members;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    for (const dom::element item : as<dom::array>(*this, handle_, "must be an array"))
        items.push_back({tree_, handle_of(item)});
    return items;
}

std::optional<Json> Json::find_extension(std::string_view name) const {
    const std::optional<Json> extensions = find("extensions");
    return extensions ? extensions->find(name) : std::nullopt;
}

std::vector<Json> Json::items_of(std::string_view key) const {
    const std::optional<Json> array = find(key);
    return array ? array->items() : std::vector<Json>();
}

bool Json::boolean() const {
    return as<bool>(*this, handle_, "must be true or false");
}

std::string_view Json::string() const {
    return as<std::string_view>(*this, handle_, "must be a string");
}

double Json::number() const {
    return as<double>(*this, handle_, "must be a number");
}

void Json::read_numbers(std::span<double> numbers) const {
    const auto refuse_numbers = [&] { refuse("must be " + std::to_string(numbers.size()) + " numbers"); };
    dom::array array;
    if (element_of(handle_).get(array) || array.size() != numbers.size()) refuse_numbers();
    for (size_t i = 0; const dom::element item : array) {
        if (item.get(numbers[i++])) refuse_numbers();
    }
}

size_t Json::natural() const {
    constexpr const char* fault = "must be a whole number from 0 to 2^53";
    const auto value = as<double>(*this, handle_, fault);
    if (value < 0 || value > 0x1p53 || value != std::trunc(value)) refuse(fault);
    return static_cast<size_t>(value);
}

uint32_t Json::index_into(const Collection& collection) const {
    const size_t index = natural();
    if (index >= collection.size()) refuse("there is no " + place_of(collection.name(), index));
    return static_cast<uint32_t>(index);
}

std::vector<uint32_t> Json::indices_into(const Collection& collection) const {
    const auto array = as<dom::array>(*this, handle_, "must be an array");
    std::vector<uint32_t> indices;
    indices.reserve(array.size());
    Json cursor = *this;
    for (const dom::element item : array) {
        cursor.handle_ = handle_of(item);
        indices.push_back(cursor.index_into(collection));
    }
    return indices;
}

bool Json::boolean_or(std::string_view key, bool fallback) const {
    const std::optional<Json> value = find(key);
    return value ? value->boolean() : fallback;
}

std::string_view Json::string_or(std::string_view key, std::string_view fallback) const {
    const std::optional<Json> value = find(key);
    return value ? value->string() : fallback;
}

double Json::number_or(std::string_view key, double fallback) const {
    const std::optional<Json> value = find(key);
    return value ? value->number() : fallback;
}

size_t Json::natural_or(std::string_view key, size_t fallback) const {
    const std::optional<Json> value = find(key);
    return value ? value->natural() : fallback;
}

Json Collection::parse(size_t index) const {
    return Json::parse(texts_[index], name_, index);
}

void Collection::refuse(size_t index, const std::string& fault) const {
    gltf::refuse(place_of(name_, index) + ": " + fault);
}

Document::Document(std::string_view text) {
    std::string name;
    try {
        ondemand::parser parser;
        ondemand::document root = parser.iterate(text, text.size() + json_padding);
        for (ondemand::field field : root.get_object()) {
            name = field.unescaped_key().value();
            ondemand::value value = field.value();
            if (value.type() == ondemand::json_type::array) {
                arrays_[name] = item_texts(value.get_array());
            } else if (!value.is_null()) {
                others_[name] = value.raw_json();
            }
        }
        if (!root.at_end()) refuse("the JSON is damaged (more follows its end)");
    } catch (const simdjson::simdjson_error& error) {
        refuse_syntax(name, error.error());
    }
}

Collection Document::collection(std::string_view name) const {
    if (others_.contains(name)) refuse(std::string(name) + ": must be an array");
    const auto array = arrays_.find(name);
    if (array == arrays_.end()) return {name, {}};
    return {name, array->second};
}

std::optional<Json> Document::find(std::string_view name) const {
    if (arrays_.contains(name)) refuse(std::string(name) + ": must not be an array");
    const auto member = others_.find(name);
    if (member == others_.end()) return {};
    return Json::parse(member->second, name, {});
}

}  // namespace cullis::scene::gltf
