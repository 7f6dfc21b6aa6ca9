#include "gltf/images.hpp"

#include <string>

#include "cullis/scene/scene.hpp"
#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "gltf/textures.hpp"
#include "gltf/uri.hpp"
#include "image/decode.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// Where one of the file's images goes among the scene's.
struct Places {
    uint32_t as_colour = none;
    uint32_t as_data = none;

    size_t count() const { return size_t{as_colour != none} + size_t{as_data != none}; }
};

/// Gives images their places in the order of their first use, and renumbers the textures. Returns how many there are.
size_t assign_places(std::span<Material> materials, std::span<Places> places) {
    uint32_t count = 0;
    for (Material& material : materials) {
        for (const TextureRole role : texture_roles) {
            std::optional<Texture>& texture = material.*role;
            if (!texture) continue;
            uint32_t& place =
                is_srgb(material, role) ? places[texture->image].as_colour : places[texture->image].as_data;
            if (place == none) place = count++;
            texture->image = place;
        }
    }
    return count;
}

/// Calls `read`, and puts the element and `subject` before the cause of any failure.
template <typename Read>
auto blaming(const Json& element, const std::string& subject, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        element.refuse(subject + error.what());
    }
}

/// Hands an image's encoded bytes to `read`. They are fetched anew each time, which costs little beside decoding, so
/// that no more than one file a core is in memory.
template <typename Read>
auto with_bytes(const Json& json, const Buffers& buffers, const std::filesystem::path& folder, Read read) {
    const std::optional<Json> uri = json.find("uri");
    if (!uri) {
        const std::optional<Json> view = json.find("bufferView");
        if (!view) json.refuse("has neither a URI nor a buffer view");
        const std::string_view bytes = buffers.view(*view).bytes();
        return blaming(json, "", [&] { return read(bytes); });
    }
    if (is_data_uri(*uri)) {
        const std::string bytes = decode_data_uri(*uri);
        return blaming(*uri, "", [&] { return read(bytes); });
    }
    const std::filesystem::path path = folder / local_path(*uri);
    return blaming(*uri, quote(uri->string()) + ": ", [&] { return read(FileBytes(path).view()); });
}

size_t count_texels(std::span<const image::Size> sizes, std::span<const Places> places) {
    size_t total = 0;
    for (size_t i = 0; i < sizes.size(); ++i) total += places[i].count() * sizes[i].width * sizes[i].height;
    return total;
}

void put(Image image, const Places& places, std::span<Image> images) {
    if (places.count() == 2) images[places.as_data] = image;
    image.is_srgb = places.as_colour != none;
    const uint32_t place = image.is_srgb ? places.as_colour : places.as_data;
    images[place] = std::move(image);
}

}  // namespace

std::vector<Image> read_images(const Document& document, const Buffers& buffers, const std::filesystem::path& folder,
                               std::span<Material> materials) {
    const Collection items = document.collection("images");
    std::vector<Places> places(items.size());
    std::vector<Image> images(assign_places(materials, places));

    std::vector<image::Size> sizes(items.size());
    parallel_for(items.size(), [&](size_t i) {
        if (places[i].count() > 0) sizes[i] = with_bytes(items.parse(i), buffers, folder, image::measure);
    });
    refuse_excess(items.name(), count_texels(sizes, places), max_texels, "texels");

    parallel_for(items.size(), [&](size_t i) {
        if (places[i].count() == 0) return;
        const Json json = items.parse(i);
        Image image = with_bytes(json, buffers, folder, image::decode);
        image.name = json.string_or("name", "");
        put(std::move(image), places[i], images);
    });
    return images;
}

}  // namespace cullis::scene::gltf
