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

constexpr auto textures_by_role = [] {
    std::array<std::optional<scene::Texture> scene::Material::*, role_count> textures{};
    textures[base_colour_role] = &scene::Material::base_colour_texture;
    textures[metallic_roughness_role] = &scene::Material::metallic_roughness_texture;
    textures[normal_role] = &scene::Material::normal_texture;
    textures[occlusion_role] = &scene::Material::occlusion_texture;
    textures[emissive_role] = &scene::Material::emissive_texture;
    textures[transmission_role] = &scene::Material::transmission_texture;
    return textures;
}();

uint32_t flags_of(const scene::Material& material) {
    return (material.double_sided ? double_sided_flag : 0) | (material.unlit ? unlit_flag : 0) |
           (material.specular ? specular_glossiness_flag : 0) |
           (material.alpha_mode != scene::AlphaMode::opaque ? alpha_flag : 0);
}

uint32_t bin_for(const scene::Material& material) {
    if (material.is_blended()) return blended_bin;
    if (material.alpha_mode == scene::AlphaMode::mask) return masked_bin;
    return material.double_sided ? double_sided_bin : single_sided_bin;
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
    Material packed{
        .base_colour = to_gpu(material.base_colour),
        .metallic = material.metallic,
        .emissive = to_gpu(material.emissive),
        .roughness = material.roughness,
        .specular = to_gpu(material.specular.value_or(glm::vec3(0))),
        .flags = flags_of(material),
        .normal_scale = material.normal_scale,
        .occlusion_strength = material.occlusion_strength,
        .alpha = material.alpha,
        .alpha_cutoff = material.alpha_mode == scene::AlphaMode::mask ? material.alpha_cutoff : 0,
        .transmission = material.transmission,
    };
    for (uint32_t role = 0; role < role_count; ++role) {
        packed.textures[role] = pack_texture(material.*textures_by_role[role], images);
    }
    const MaterialHandle handle = handles_.take<MaterialKind>();
    packed.first_transform = add_transforms(material);
    materials_.edit(handle.index) = packed;
    bins_.edit(handle.index) = bin_for(material);
    has_alpha_ = has_alpha_ || bins_[handle.index] >= masked_bin;
    return handle;
}

uint32_t MaterialPool::add_transforms(const scene::Material& material) {
    const auto transform_of = [&](auto texture) {
        return (material.*texture).value_or(scene::Texture{}).image_from_uv;
    };
    const auto is_moved = [](const glm::mat3x2& transform) { return transform != glm::mat3x2(1); };
    if (std::ranges::none_of(textures_by_role, is_moved, transform_of)) return cull::none;

    const uint32_t first = transforms_.size();
    for (const auto texture : textures_by_role) {
        const glm::mat3x2 columns = transform_of(texture);
        transforms_.edit(transforms_.size()) = {to_gpu(columns[0]), to_gpu(columns[1]), to_gpu(columns[2])};
    }
    return first;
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
    transforms_.upload(upload);
}

}  // namespace cullis::render
