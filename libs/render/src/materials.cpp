#include "materials.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <utility>

#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

/// Every combination of two filters, a mip mode and two wraps.
constexpr uint32_t max_samplers = 2 * 2 * 3 * 3 * 3;
constexpr float wanted_anisotropy = 16;

VkSamplerCreateInfo describe(const scene::Sampler& sampler, float max_anisotropy) {
    using Sampler = scene::Sampler;
    constexpr std::array filters{VK_FILTER_NEAREST, VK_FILTER_LINEAR};
    constexpr std::array wraps{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    // Anisotropic filtering may blend where a nearest filter asks for none.
    const bool is_trilinear = sampler.magnify == Sampler::Filter::linear && sampler.minify == Sampler::Filter::linear &&
                              sampler.mipmaps == Sampler::Mipmaps::linear;
    return {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filters[std::to_underlying(sampler.magnify)],
        .minFilter = filters[std::to_underlying(sampler.minify)],
        .mipmapMode = sampler.mipmaps == Sampler::Mipmaps::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                  : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[std::to_underlying(sampler.wrap_u)],
        .addressModeV = wraps[std::to_underlying(sampler.wrap_v)],
        .anisotropyEnable = is_trilinear && max_anisotropy > 1,
        .maxAnisotropy = std::min(wanted_anisotropy, max_anisotropy),
        // A little above 0 reads level 0 only, yet still tells minifying from magnifying.
        .maxLod = sampler.mipmaps == Sampler::Mipmaps::none ? 0.25F : VK_LOD_CLAMP_NONE,
    };
}

}  // namespace

MaterialPool::MaterialPool(gpu::Device& device)
    : device_(device),
      descriptors_(device, {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, gpu::max_bound_images},
                            {VK_DESCRIPTOR_TYPE_SAMPLER, max_samplers}}) {}

ImageHandle MaterialPool::add_image(const scene::Image& image) {
    if (image.texels.empty() || image.texels.size() != size_t{image.width} * image.height) {
        throw Error(Error::Kind::contract, "an image must have width × height texels, and at least one");
    }
    const uint32_t longer_side = std::max(image.width, image.height);
    if (const uint32_t limit = device_.physical().max_image_side; longer_side > limit) {
        throw Error(Error::Kind::device, std::format("the image '{}' is {} texels a side, and the device's limit is {}",
                                                     image.name, longer_side, limit));
    }
    const auto bytes = std::as_bytes(std::span(image.texels));
    gpu::Buffer texels(device_, bytes.size(), gpu::Placement::upload, "a texture's texels");
    std::ranges::copy(bytes, texels.bytes().begin());
    gpu::Image made(device_, {
                                 .label = "a texture",
                                 .format = image.is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                                 .extent = {image.width, image.height},
                                 .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                          VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                 .levels = static_cast<uint32_t>(std::bit_width(longer_side)),
                             });

    const ImageHandle handle = image_handles_.take<ImageKind>();
    descriptors_.write(image_binding, handle.index, {nullptr, made.view(), VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL});
    images_.push_back(std::move(made));
    pending_texels_.push_back(std::move(texels));
    return handle;
}

MaterialHandle MaterialPool::add(const scene::Material& material, std::span<const ImageHandle> images) {
    const Material packed{
        .base_colour = to_gpu(material.base_colour),
        .metallic = material.metallic,
        .emissive = to_gpu(material.emissive),
        .roughness = material.roughness,
        .base_colour_texture = pack_texture(material.base_colour_texture, images),
        .metallic_roughness_texture = pack_texture(material.metallic_roughness_texture, images),
        .normal_texture = pack_texture(material.normal_texture, images),
        .occlusion_texture = pack_texture(material.occlusion_texture, images),
        .emissive_texture = pack_texture(material.emissive_texture, images),
        .normal_scale = material.normal_scale,
        .occlusion_strength = material.occlusion_strength,
        .double_sided = material.double_sided,
    };
    const MaterialHandle handle = handles_.take<MaterialKind>();
    materials_.edit(handle.index) = packed;
    bins_.edit(handle.index) = material.double_sided ? double_sided_bin : single_sided_bin;
    return handle;
}

uint32_t MaterialPool::pack_texture(const std::optional<scene::Texture>& texture, std::span<const ImageHandle> images) {
    if (!texture) return cull::none;
    if (texture->image >= images.size() || texture->uv_set > 1) {
        throw Error(Error::Kind::contract, std::format("a texture uses image {} of {}, and UV set {} of 2",
                                                       texture->image, images.size(), texture->uv_set));
    }
    return image_handles_.index(images[texture->image]) | sampler_index(texture->sampler) << texture_sampler_shift |
           texture->uv_set << texture_uv_set_shift;
}

uint32_t MaterialPool::sampler_index(const scene::Sampler& sampler) {
    const auto index = static_cast<uint32_t>(std::ranges::find(sampler_kinds_, sampler) - sampler_kinds_.begin());
    if (index == sampler_kinds_.size()) {
        samplers_.push_back(gpu::make_owned(device_.handle(), describe(sampler, device_.physical().max_anisotropy),
                                            vkCreateSampler, vkDestroySampler, "make a sampler"));
        sampler_kinds_.push_back(sampler);
        descriptors_.write(sampler_binding, index, {.sampler = samplers_.back().get()});
    }
    return index;
}

void MaterialPool::upload(Upload& upload) {
    const size_t first_pending = images_.size() - pending_texels_.size();
    for (size_t i = 0; i < pending_texels_.size(); ++i) upload.fill(images_[first_pending + i], pending_texels_[i]);
    pending_texels_.clear();
    materials_.upload(upload);
    bins_.upload(upload);
}

}  // namespace cullis::render
