#pragma once

#include <optional>
#include <vector>

#include "cullis/gpu/descriptor_set.hpp"
#include "gpu_arrays.hpp"
#include "handle_pool.hpp"
#include "layout/pipelines.h"
#include "layout/scene.h"

namespace cullis::render {

/// A scene's materials, with the images and samplers of their textures.
class MaterialPool {
public:
    explicit MaterialPool(gpu::Device& device);

    ImageHandle add_image(const scene::Image& image);
    MaterialHandle add(const scene::Material& material, std::span<const ImageHandle> images);
    void upload(Upload& upload);

    const HandlePool& handles() const { return handles_; }
    bool has_textures() const { return !images_.empty(); }
    /// Whether any material is masked or blended.
    bool has_alpha() const { return has_alpha_; }
    uint32_t bin_of(uint32_t material) const { return bins_[material]; }
    const gpu::DescriptorSet& descriptors() const { return descriptors_; }
    VkDeviceAddress address() const { return materials_.address(); }
    VkDeviceAddress transforms() const { return transforms_.address(); }
    VkDeviceAddress bins() const { return bins_.address(); }

private:
    uint32_t pack_texture(const std::optional<scene::Texture>& texture, std::span<const ImageHandle> images);
    uint32_t add_transforms(const scene::Material& material);
    uint32_t sampler_index(const scene::Sampler& sampler);

    gpu::Device& device_;
    gpu::DescriptorSet descriptors_;
    HandlePool image_handles_{"image", gpu::max_bound_images};
    std::vector<gpu::Image> images_;
    /// The texels of the last images, which have yet to be uploaded.
    std::vector<gpu::Buffer> pending_texels_;
    std::vector<scene::Sampler> sampler_kinds_;
    std::vector<gpu::Owned<VkSampler>> samplers_;

    HandlePool handles_{"material", cull::max_slots};
    Table<Material> materials_{"materials"};
    Table<uint32_t> bins_{"materials' bins"};
    Table<TextureTransform> transforms_{"texture transforms"};
    bool has_alpha_ = false;
};

}  // namespace cullis::render
