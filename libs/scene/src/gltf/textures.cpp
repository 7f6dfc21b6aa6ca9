#include "gltf/textures.hpp"

#include <string>
#include <tuple>
#include <utility>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene::gltf {
namespace {

using Filter = Sampler::Filter;
using Mipmaps = Sampler::Mipmaps;
using Wrap = Sampler::Wrap;

/// What one of OpenGL's numbers stands for.
template <typename Meaning>
struct Code {
    size_t number;
    Meaning meaning;
};

constexpr auto magnifications = std::to_array<Code<Filter>>({{9728, Filter::nearest}, {9729, Filter::linear}});

constexpr auto minifications = std::to_array<Code<std::pair<Filter, Mipmaps>>>({
    {9728, {Filter::nearest, Mipmaps::none}},
    {9729, {Filter::linear, Mipmaps::none}},
    {9984, {Filter::nearest, Mipmaps::nearest}},
    {9985, {Filter::linear, Mipmaps::nearest}},
    {9986, {Filter::nearest, Mipmaps::linear}},
    {9987, {Filter::linear, Mipmaps::linear}},
});

constexpr auto wraps = std::to_array<Code<Wrap>>({{10497, Wrap::repeat}, {33648, Wrap::mirror}, {33071, Wrap::clamp}});

template <typename Meaning, size_t Count>
Meaning look_up(const Json& json, const std::array<Code<Meaning>, Count>& codes, const char* kind) {
    const size_t number = json.natural();
    for (const Code<Meaning>& code : codes) {
        if (code.number == number) return code.meaning;
    }
    json.refuse(std::to_string(number) + " is not a " + kind);
}

Sampler read_sampler(const Json& json) {
    Sampler sampler;
    if (const std::optional<Json> code = json.find("magFilter"))
        sampler.magnify = look_up(*code, magnifications, "magnification filter");
    if (const std::optional<Json> code = json.find("minFilter"))
        std::tie(sampler.minify, sampler.mipmaps) = look_up(*code, minifications, "minification filter");
    if (const std::optional<Json> code = json.find("wrapS")) sampler.wrap_u = look_up(*code, wraps, "wrap mode");
    if (const std::optional<Json> code = json.find("wrapT")) sampler.wrap_v = look_up(*code, wraps, "wrap mode");
    return sampler;
}

Json parse_item(const Collection& items, const Json& index) {
    return items.parse(index.index_into(items));
}

}  // namespace

std::optional<Texture> read_texture(const Document& document, const Json& reference, Omissions& omissions) {
    const Json json = parse_item(document.collection("textures"), reference.at("index"));
    const std::optional<Json> source = json.find("source");
    if (!source) {
        omissions.other_image_formats = true;
        return {};
    }
    const size_t uv_set = reference.natural_or("texCoord", 0);
    if (uv_set >= Texturing().uvs.size()) {
        omissions.higher_uv_sets = true;
        return {};
    }
    const std::optional<Json> extensions = reference.find("extensions");
    omissions.texture_transforms |= extensions && extensions->find("KHR_texture_transform");

    Texture texture{.image = source->index_into(document.collection("images")),
                    .uv_set = static_cast<uint32_t>(uv_set)};
    if (const std::optional<Json> sampler = json.find("sampler"))
        texture.sampler = read_sampler(parse_item(document.collection("samplers"), *sampler));
    return texture;
}

}  // namespace cullis::scene::gltf
