#include "gltf/textures.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <tuple>
#include <utility>

#include "finite.hpp"

namespace cullis::scene::gltf {
namespace {

using Filter = Sampler::Filter;
using Mipmaps = Sampler::Mipmaps;
using Wrap = Sampler::Wrap;

/// What one of OpenGL's numbers stands for.
template <typename Meaning>
struct Code {
    double number;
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

/// As in other viewers, a number that means nothing here leaves the default.
template <typename Meaning, size_t Count>
Meaning look_up(const Json& sampler, std::string_view key, const std::array<Code<Meaning>, Count>& codes,
                const Meaning& fallback) {
    const auto code = std::ranges::find(codes, sampler.number_or(key, 0), &Code<Meaning>::number);
    return code == codes.end() ? fallback : code->meaning;
}

Sampler read_sampler(const Json& json) {
    Sampler sampler;
    sampler.magnify = look_up(json, "magFilter", magnifications, sampler.magnify);
    std::tie(sampler.minify, sampler.mipmaps) =
        look_up(json, "minFilter", minifications, {sampler.minify, sampler.mipmaps});
    sampler.wrap_u = look_up(json, "wrapS", wraps, sampler.wrap_u);
    sampler.wrap_v = look_up(json, "wrapT", wraps, sampler.wrap_v);
    return sampler;
}

Json parse_item(const Collection& items, const Json& index) {
    return items.parse(index.index_into(items));
}

std::optional<uint32_t> read_source(const std::optional<Json>& owner, const Collection& images) {
    const std::optional<Json> source = owner ? owner->find("source") : std::nullopt;
    return source.transform([&](const Json& index) { return index.index_into(images); });
}

std::optional<uint32_t> choose_image(const Json& texture, const Collection& images, Omissions& omissions) {
    if (const std::optional<uint32_t> webp = read_source(texture.find_extension("EXT_texture_webp"), images))
        return webp;
    const std::optional<uint32_t> plain = read_source(texture, images);
    const std::optional<uint32_t> basis = read_source(texture.find_extension("KHR_texture_basisu"), images);
    if (plain && plain != basis) return plain;  // A Basis image that is its own fallback has none.
    (basis ? omissions.basis_textures : omissions.other_image_formats) = true;
    return {};
}

/// Scales, then turns UVs anticlockwise as the image shows them, in which v points down, then offsets.
glm::mat3x2 read_transform(const Json& json) {
    const glm::dvec2 scale = json.vector_or("scale", glm::dvec2(1));
    const double angle_rad = json.number_or("rotation", 0);
    const glm::dvec2 u(std::cos(angle_rad), -std::sin(angle_rad));
    const glm::mat3x2 matrix(scale.x * u, scale.y * glm::dvec2(-u.y, u.x), json.vector_or("offset", glm::dvec2(0)));
    if (!is_finite(matrix[0]) || !is_finite(matrix[1]) || !is_finite(matrix[2])) json.refuse("is not finite as floats");
    return matrix;
}

}  // namespace

std::optional<Texture> read_texture(const Document& document, const Json& reference, Omissions& omissions) {
    const Json json = parse_item(document.collection("textures"), reference.at("index"));
    const std::optional<uint32_t> image = choose_image(json, document.collection("images"), omissions);
    if (!image) return {};

    Texture texture{.image = *image};
    if (const std::optional<Json> sampler = json.find("sampler"))
        texture.sampler = read_sampler(parse_item(document.collection("samplers"), *sampler));
    size_t uv_set = reference.natural_or("texCoord", 0);
    if (const std::optional<Json> transform = reference.find_extension("KHR_texture_transform")) {
        texture.image_from_uv = read_transform(*transform);
        uv_set = transform->natural_or("texCoord", uv_set);
    }
    texture.uv_set = static_cast<uint32_t>(std::min<size_t>(uv_set, UINT32_MAX));
    return texture;
}

}  // namespace cullis::scene::gltf
