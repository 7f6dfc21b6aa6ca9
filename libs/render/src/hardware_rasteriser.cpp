#include <algorithm>
#include <format>

#include "cullis/error.hpp"
#include "rasteriser.hpp"
#include "spirv.hpp"
#include "viewpoint.hpp"

namespace cullis::render {
namespace {

using Code = Passes::Code;
using Use = gpu::Attachment::Use;

constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkFormat lit_format = VK_FORMAT_R16G16B16A16_SFLOAT;
/// A number's four bytes, since not every device multisamples integers.
constexpr VkFormat number_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageLayout drawable = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;

/// The images that a frame is drawn into.
struct Targets {
    gpu::Image depth;
    gpu::Image lit;
    /// Of placed meshlets.
    gpu::Image numbers;
    cull::DepthImage depth_for_culler;
};

/// What a render pass draws with, for opaque bins and for masked or sectioned ones. With no format, it draws depth
/// alone.
struct Drawing {
    const char* label;
    const char* masked_label;
    Code fragment;
    Code masked_fragment;
    VkFormat format = VK_FORMAT_UNDEFINED;
    Constant has_lights{has_lights_id, 0};
    Constant shadowed{shadowed_id, 0};
    VkClearValue clear{};
};

/// Draws packed indices: both phases into depth, and then both again, shaded, where their depth is the one that won.
class HardwareRasteriser final : public Rasteriser {
public:
    HardwareRasteriser(const SceneData& scene, Passes own_passes, const RendererOptions& options)
        : Rasteriser(scene, std::move(own_passes), options.switches,
                     // Blending snaps as the compute rasteriser does, so culling allows for the coarser of the two.
                     {.output = cull::Output::packed_indices,
                      .sub_pixel_bits = std::min(scene.device.physical().sub_pixel_bits, sub_pixel_bits)},
                     2),
          device_(scene.device),
          samples_(options.samples),
          most_triangles_(std::min<uint64_t>({options.max_packed_triangles, cull::max_packed_triangles,
                                              device_.physical().max_buffer_bytes / cull::bytes_per_packed_triangle})),
          wanted_triangles_(options.first_packed_triangles),
          target_descriptors_(device_, {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
                                        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
                                        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE}}) {
        passes.add_set(target_descriptors_);
    }

    void resize(Size size) override {
        if (const uint32_t limit = device_.physical().max_image_side; std::max(size.width, size.height) > limit) {
            throw Error(Error::Kind::device, std::format("the device's images are at most {} pixels a side", limit));
        }
        const VkExtent2D extent{size.width, size.height};
        const auto make = [&](const char* label, VkFormat format, VkImageUsageFlags usage) {
            return gpu::Image(device_, {label, format, extent, usage | VK_IMAGE_USAGE_SAMPLED_BIT, samples_});
        };
        gpu::Image depth = make("depth", depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        cull::DepthImage for_culler = checked(culling.culler().make_depth_image(
            {depth.view(), readable, depth_format, extent, static_cast<VkSampleCountFlagBits>(samples_)}));
        targets_ = std::make_unique<Targets>(
            std::move(depth), make("lit", lit_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
            make("meshlet numbers", number_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT), std::move(for_culler));

        target_descriptors_.write(depth_binding, 0, {nullptr, targets_->depth.view(), readable});
        target_descriptors_.write(lit_binding, 0, {nullptr, targets_->lit.view(), readable});
        target_descriptors_.write(number_binding, 0, {nullptr, targets_->numbers.view(), readable});
        size_ = size;
    }

    void prepare(Frame& /*frame*/) override {
        const uint64_t whole_scene = uint64_t{scene_.placed_meshlets()} * cull::max_meshlet_triangles;
        const uint64_t triangles = std::max<uint64_t>(std::min({wanted_triangles_, most_triangles_, whole_scene}), 1);
        if (triangles > room()) {
            indices_ = gpu::Buffer(device_, triangles * cull::bytes_per_packed_triangle, gpu::Placement::device,
                                   "packed indices");
        }
        check(culling.view().set_index_memory({indices_.handle(), 0, indices_.size(), indices_.address()}));
        draw_calls_ = 0;
    }

    void record_clear(VkCommandBuffer /*commands*/) override {}  // the first render pass does

    void record_raster(VkCommandBuffer commands, cull::Phase phase) override {
        const bool is_first = phase == cull::Phase::one;
        const gpu::Image& depth = targets_->depth;
        depth.transition(commands, is_first ? VK_IMAGE_LAYOUT_UNDEFINED : readable, drawable);
        draw(commands, {"depth", "masked depth", {}, spirv::depth_masked}, {phase},
             is_first ? Use::clear : Use::add_to);
        depth.transition(commands, drawable, readable);
    }

    void record_cull_phase_two(VkCommandBuffer commands, const cull::Timestamp& after_pyramid) override {
        check(culling.culler().record_phase_two(commands, culling.view(), targets_->depth_for_culler, after_pyramid));
    }

    Code composite_spirv() const override {
        return by_samples(spirv::composite_hardware, spirv::composite_hardware_multisampled);
    }

    bool has_visibility_buffer() const override { return false; }

    void record_ids(VkCommandBuffer commands, bool are_wanted) override {
        Drawing numbers{"number", "masked number", spirv::number, spirv::number_masked, number_format};
        // All ones make `none`. A sample that a driver leaves out of this pass then names no meshlet, and not the
        // first.
        numbers.clear.color = {.float32 = {1, 1, 1, 1}};
        draw_visible(commands, are_wanted ? &numbers : nullptr, targets_->numbers);
        // Every target is bound for an export, which may come before shading.
        targets_->lit.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, readable);
    }

    void record_shade(VkCommandBuffer commands, bool is_wanted, const Shading& shading) override {
        if (!is_wanted) return;
        const Drawing lit{"lit",      "masked lit",       spirv::lit,      spirv::lit_masked,
                          lit_format, shading.has_lights, shading.shadowed};
        draw_visible(commands, &lit, targets_->lit);
        if (shading.veiled.value) gpu::barrier_between_dispatches(commands);
        passes.compute("resolve", by_samples(spirv::resolve, spirv::resolve_multisampled), {shading.veiled})
            .dispatch(commands, pixel_workgroups(size_));
    }

    void record_export(VkCommandBuffer commands, const ExportPass& pass) override {
        passes.compute("export_targets", by_samples(spirv::export_targets, spirv::export_targets_multisampled))
            .dispatch(commands, pixel_workgroups(size_), pass);
    }

    uint32_t draw_calls() const override { return draw_calls_; }

    bool make_room(uint32_t packed_triangles) override {
        // Growing a little early spares a moving camera most incomplete frames.
        const uint64_t needed = packed_triangles;
        if (needed + needed / 4 > wanted_triangles_) wanted_triangles_ = needed + needed / 2;
        return std::min(wanted_triangles_, most_triangles_) > room();
    }

private:
    uint64_t room() const { return indices_.size() / cull::bytes_per_packed_triangle; }
    Code by_device(Code usual, Code lavapipe) const {
        const gpu::PhysicalDevice& physical = device_.physical();
        const bool has_cull_distance = physical.features.vulkan10.features.shaderCullDistance == VK_TRUE;
        return physical.kind == gpu::PhysicalDevice::Kind::cpu && has_cull_distance ? lavapipe : usual;
    }
    Code by_samples(Code one, Code several) const { return samples_ == 1 ? one : several; }

    gpu::Pass pass_for(const Drawing& drawing, bool masked) {
        const Code fragment = masked ? drawing.masked_fragment : drawing.fragment;
        const Code vertex = fragment.empty() ? by_device(spirv::vertex, spirv::vertex_lavapipe)
                                             : by_device(spirv::vertex_fragments, spirv::vertex_fragments_lavapipe);
        const VkCompareOp compare = drawing.format == VK_FORMAT_UNDEFINED ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_EQUAL;
        return passes.get(masked ? drawing.masked_label : drawing.label,
                          gpu::GraphicsStages{vertex, fragment, drawing.format, depth_format, samples_, compare},
                          {{textured_id, !fragment.empty() && scene_.is_textured()},
                           sectioned(),
                           drawing.has_lights,
                           drawing.shadowed});
    }

    /// One render pass.
    void draw(VkCommandBuffer commands, const Drawing& drawing, std::initializer_list<cull::Phase> phases, Use of_depth,
              const gpu::Attachment& colour = {}) {
        // Compiling can throw, which must not leave a render pass open.
        std::array<std::optional<gpu::Pass>, bin_count> by_bin;
        for (uint32_t bin = 0; bin < bin_count; ++bin) {
            if (culling.is_drawn(bin)) by_bin[bin] = pass_for(drawing, bin >= masked_bin || is_sectioned);
        }

        gpu::begin_rendering(commands, {size_.width, size_.height}, {targets_->depth.view(), of_depth}, colour);
        const VkViewport viewport = viewport_of(size_);
        vkCmdSetViewport(commands, 0, 1, &viewport);
        for (uint32_t bin = 0; bin < bin_count; ++bin) {
            const std::optional<gpu::Pass>& pass = by_bin[bin];
            if (!pass) continue;
            pass->bind(commands);
            vkCmdSetCullMode(commands, bin == single_sided_bin ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
            for (const cull::Phase phase : phases) {
                check(culling.culler().record_draw(commands, culling.view(), phase, bin));
                ++draw_calls_;
            }
        }
        vkCmdEndRendering(commands);
    }

    /// Draws both phases into a target, if there is a drawing. Either way, the target ends in its descriptor's layout.
    void draw_visible(VkCommandBuffer commands, const Drawing* drawing, const gpu::Image& target) {
        target.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, drawing ? drawable : readable);
        if (!drawing) return;
        draw(commands, *drawing, {cull::Phase::one, cull::Phase::two}, Use::read,
             {target.view(), Use::clear, drawing->clear});
        target.transition(commands, drawable, readable);
    }

    gpu::Device& device_;
    uint32_t samples_;
    uint64_t most_triangles_;
    uint64_t wanted_triangles_;
    gpu::DescriptorSet target_descriptors_;

    Size size_;
    std::unique_ptr<Targets> targets_;
    gpu::Buffer indices_;
    uint32_t draw_calls_ = 0;
};

}  // namespace

std::unique_ptr<Rasteriser> make_hardware_rasteriser(const SceneData& scene, Passes passes,
                                                     const RendererOptions& options) {
    return std::make_unique<HardwareRasteriser>(scene, std::move(passes), options);
}

}  // namespace cullis::render
