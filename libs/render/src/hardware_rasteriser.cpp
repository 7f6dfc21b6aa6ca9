#include <algorithm>
#include <format>

#include "cullis/error.hpp"
#include "rasteriser.hpp"
#include "spirv.hpp"
#include "viewpoint.hpp"

namespace cullis::render {
namespace {

using Code = std::span<const uint32_t>;
using Use = gpu::Attachment::Use;

constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkFormat radiance_format = VK_FORMAT_R16G16B16A16_SFLOAT;
/// A number's four bytes, since not every device multisamples integers.
constexpr VkFormat number_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageLayout drawable = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;

constexpr std::array<cull::Bin, 2> bins = [] {
    std::array<cull::Bin, 2> all{};
    all[single_sided_bin].culls_back_faces = true;
    return all;
}();

/// The images that a frame is drawn into.
struct Targets {
    gpu::Image depth;
    gpu::Image radiance;
    /// Of placed meshlets.
    gpu::Image numbers;
    cull::DepthImage depth_for_culler;
};

/// Draws packed indices: both phases into depth, and then both again, shaded, where their depth is the one that won.
class HardwareRasteriser final : public Rasteriser {
public:
    HardwareRasteriser(const PassCompiler& compiler, const RendererOptions& options)
        : Rasteriser(*compiler.device,
                     {.output = cull::Output::packed_indices, .level = options.switches.culling, .bins = bins}),
          device_(*compiler.device),
          samples_(options.samples),
          most_triangles_(std::min<uint64_t>({options.max_packed_triangles, cull::max_packed_triangles,
                                              device_.physical().max_buffer_bytes / cull::bytes_per_packed_triangle})),
          wanted_triangles_(options.first_packed_triangles),
          target_descriptors_(device_, {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
                                        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
                                        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE}}),
          compiler_{&device_, {compiler.sets[0], compiler.sets[1], &target_descriptors_}, compiler.constants},
          depth_(compiler_.compile(
              "depth", gpu::GraphicsStages{.vertex_spirv = by_device(spirv::vertex_depth, spirv::vertex_depth_lavapipe),
                                           .samples = samples_})),
          number_(
              compiler_.compile("number", at_equal_depth(by_device(spirv::vertex_number, spirv::vertex_number_lavapipe),
                                                         spirv::number, number_format))),
          resolve_(compiler_.compile_compute("resolve", by_samples(spirv::resolve, spirv::resolve_multisampled))),
          export_(compiler_.compile_compute("export_targets",
                                            by_samples(spirv::export_targets, spirv::export_targets_multisampled))) {}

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
            std::move(depth), make("radiance", radiance_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
            make("meshlet numbers", number_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT), std::move(for_culler));

        target_descriptors_.write(depth_binding, 0, {nullptr, targets_->depth.view(), readable});
        target_descriptors_.write(radiance_binding, 0, {nullptr, targets_->radiance.view(), readable});
        target_descriptors_.write(number_binding, 0, {nullptr, targets_->numbers.view(), readable});
        size_ = size;
    }

    void prepare(const SceneData& scene, Frame& /*frame*/) override {
        textured_ = scene.materials.has_textures();
        if (!lit_[textured_]) {
            lit_[textured_] = std::make_unique<gpu::Pipeline>(
                compiler_.with_constant(textured_id, textured_)
                    .compile("lit", at_equal_depth(by_device(spirv::vertex_lit, spirv::vertex_lit_lavapipe), spirv::lit,
                                                   radiance_format)));
        }
        const uint64_t whole_scene = uint64_t{scene.placed_meshlets} * cull::max_meshlet_triangles;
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
        gpu::begin_rendering(commands, depth.info().extent, {depth.view(), is_first ? Use::clear : Use::add_to});
        draw(commands, depth_, {phase});
        vkCmdEndRendering(commands);
        depth.transition(commands, drawable, readable);
    }

    void record_cull_phase_two(VkCommandBuffer commands, const cull::Timestamp& after_pyramid) override {
        check(culling.culler().record_phase_two(commands, culling.view(), targets_->depth_for_culler, after_pyramid));
    }

    void record_shade(VkCommandBuffer commands, const FrameOptions& options) override {
        draw_visible(commands, options.ids ? &number_ : nullptr, targets_->numbers);
        draw_visible(commands, options.colour ? lit_[textured_].get() : nullptr, targets_->radiance);
        if (options.colour) resolve_.dispatch(commands, pixel_workgroups(size_));
    }

    void record_export(VkCommandBuffer commands, const ExportPass& pass) override {
        export_.dispatch(commands, pixel_workgroups(size_), pass);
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
    gpu::GraphicsStages at_equal_depth(Code vertex, Code fragment, VkFormat format) const {
        return {vertex, fragment, format, depth_format, samples_, VK_COMPARE_OP_EQUAL};
    }

    void draw(VkCommandBuffer commands, const gpu::Pipeline& pipeline, std::initializer_list<cull::Phase> phases) {
        const VkViewport viewport = viewport_of(size_);
        pipeline.bind(commands);
        vkCmdSetViewport(commands, 0, 1, &viewport);
        for (uint32_t bin = 0; bin < bins.size(); ++bin) {
            vkCmdSetCullMode(commands, bins[bin].culls_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
            for (const cull::Phase phase : phases) {
                check(culling.culler().record_draw(commands, culling.view(), phase, bin));
                ++draw_calls_;
            }
        }
    }

    /// Draws both phases into a target, if there is a pipeline. Either way, the target ends in its descriptor's layout.
    void draw_visible(VkCommandBuffer commands, const gpu::Pipeline* pipeline, const gpu::Image& target) {
        target.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, pipeline ? drawable : readable);
        if (!pipeline) return;
        gpu::begin_rendering(commands, target.info().extent, {targets_->depth.view(), Use::read}, {target.view()});
        draw(commands, *pipeline, {cull::Phase::one, cull::Phase::two});
        vkCmdEndRendering(commands);
        target.transition(commands, drawable, readable);
    }

    gpu::Device& device_;
    uint32_t samples_;
    uint64_t most_triangles_;
    uint64_t wanted_triangles_;
    gpu::DescriptorSet target_descriptors_;
    PassCompiler compiler_;
    gpu::Pipeline depth_;
    gpu::Pipeline number_;
    gpu::Pipeline resolve_;
    gpu::Pipeline export_;
    /// Without textures and with, each compiled when first needed.
    std::array<std::unique_ptr<gpu::Pipeline>, 2> lit_;

    Size size_;
    std::unique_ptr<Targets> targets_;
    gpu::Buffer indices_;
    bool textured_ = false;
    uint32_t draw_calls_ = 0;
};

}  // namespace

std::unique_ptr<Rasteriser> make_hardware_rasteriser(const PassCompiler& compiler, const RendererOptions& options) {
    return std::make_unique<HardwareRasteriser>(compiler, options);
}

}  // namespace cullis::render
