#include <algorithm>
#include <utility>

#include "rasteriser.hpp"
#include "spirv.hpp"

namespace cullis::render {
namespace {

/// A subgroup draws a meshlet, and a workgroup has this many subgroups where their size is fixed.
constexpr uint32_t meshlets_per_workgroup = 4;

/// A queued triangle's bounds are tens of pixels or more, so this is room to cover the image several times over.
uint32_t default_queue_capacity(Size size) {
    return static_cast<uint32_t>(std::clamp<size_t>(size.pixels() / 8, 1U << 16, 1U << 21));
}

/// Draws records into a visibility buffer, where the greatest sample wins, so their order cannot matter.
class ComputeRasteriser final : public Rasteriser {
public:
    ComputeRasteriser(const SceneData& scene, Passes own_passes, const RendererOptions& options)
        : Rasteriser(scene, std::move(own_passes), options.switches,
                     {.output = cull::Output::unordered_records, .sub_pixel_bits = sub_pixel_bits}, 1),
          samples_(options.samples),
          queue_capacity_(options.queue_capacity),
          counts_(allocate(sizeof(uint32_t) * queue_count * max_queue_fillings, "the queues' counts")) {}

    void resize(Size size) override {
        // Each queue's triangles are four times the work of the last one's, so half the room is ample.
        const uint32_t capacity = queue_capacity_.value_or(default_queue_capacity(size));
        std::array<uint32_t, queue_count + 1> starts{};
        for (uint32_t queue = 0; queue < queue_count; ++queue) starts[queue + 1] = starts[queue] + (capacity >> queue);

        // Clearing writes two samples at a time.
        gpu::Buffer visibility = allocate((size.pixels() * samples_ + 1) * sizeof(uint64_t), "the visibility buffer");
        queued_ = allocate(starts.back() * sizeof(ScreenTriangle), "queued triangles");
        visibility_ = std::move(visibility);
        queue_starts_ = starts;
        size_ = size;
    }

    void prepare(Frame& frame) override {
        frame.visibility = visibility_.address();
        frame.queue_counts = counts_.address();
        frame.queued = queued_.address();
        std::ranges::copy(queue_starts_, frame.queue_starts);
    }

    void record_clear(VkCommandBuffer commands) override {
        passes.compute("clear", spirv::clear).dispatch(commands, striding_workgroups(sample_count() / 2));
    }

    void record_raster(VkCommandBuffer commands, cull::Phase phase) override {
        draw(commands, phase, {single_sided_bin, double_sided_bin}, false);
        // These come second, so that what is opaque spares them the reading of textures.
        if (culling.is_drawn(masked_bin) || culling.is_drawn(blended_bin)) {
            gpu::barrier_between_dispatches(commands);
            draw(commands, phase, {masked_bin, blended_bin}, true);
        }
    }

    void record_cull_phase_two(VkCommandBuffer commands, const cull::Timestamp& after_pyramid) override {
        constexpr uint32_t words_per_sample = 2;
        const cull::DepthBuffer high_words{
            .address = visibility_.address() + sizeof(uint32_t),
            .samples = samples_,
            .sample_stride = words_per_sample,
            .pixel_stride = words_per_sample * samples_,
            .row_stride = words_per_sample * samples_ * size_.width,
        };
        check(culling.culler().record_phase_two(commands, culling.view(), high_words, after_pyramid));
    }

    Passes::Code composite_spirv() const override { return spirv::composite; }

    bool has_visibility_buffer() const override { return true; }

    void record_shade(VkCommandBuffer commands, bool is_wanted, const Shading& shading) override {
        if (!is_wanted) return;
        gpu::barrier_between_dispatches(commands);
        passes.compute("shade", spirv::shade, {shading.textured, shading.veiled, shading.has_lights, shading.shadowed})
            .dispatch(commands, pixel_workgroups(size_));
    }

    void record_export(VkCommandBuffer commands, const ExportPass& pass) override {
        passes.compute("export_visibility", spirv::export_visibility)
            .dispatch(commands, striding_workgroups(sample_count()), pass);
    }

private:
    /// Fills the queues from some bins, and drains them.
    void draw(VkCommandBuffer commands, cull::Phase phase, std::initializer_list<uint32_t> bins, bool masked) {
        RasterPass pass{.phase = std::to_underlying(phase), .filling = 2 * std::to_underlying(phase) + masked};
        const Constant textured{textured_id, masked && scene_.is_textured()};
        for (const uint32_t bin : bins) {
            if (!culling.is_drawn(bin)) continue;
            pass.bin = bin;
            meshlet_pass(textured, masked)
                .dispatch(commands, striding_workgroups(culling.placed_in(bin), meshlets_per_workgroup), pass);
        }
        gpu::barrier_between_dispatches(commands);
        passes.compute("raster_queues", spirv::raster_queues, {textured, {masked_id, masked}, sectioned()})
            .dispatch(commands, striding_workgroups(sample_count() / 4), pass);
    }

    gpu::Pass meshlet_pass(Constant textured, bool masked) {
        const gpu::PhysicalDevice& physical = scene_.device.physical();
        constexpr uint32_t largest_workgroup = 256;
        const uint32_t size = std::clamp(meshlets_per_workgroup * physical.min_subgroup_size,
                                         physical.max_subgroup_size, largest_workgroup);
        return passes.get("raster_meshlets", gpu::ComputeStage{.spirv = spirv::raster_meshlets, .full_subgroups = true},
                          {textured,
                           {masked_id, masked},
                           sectioned(),
                           {meshlet_workgroup_size_id, size},
                           {meshlet_subgroups_id, size / physical.min_subgroup_size}});
    }

    uint64_t sample_count() const { return size_.pixels() * samples_; }
    gpu::Buffer allocate(VkDeviceSize size, const char* label) const {
        return {scene_.device, size, gpu::Placement::device, label};
    }

    uint32_t samples_;
    std::optional<uint32_t> queue_capacity_;

    Size size_;
    std::array<uint32_t, queue_count + 1> queue_starts_{};
    gpu::Buffer counts_;
    gpu::Buffer queued_;
    gpu::Buffer visibility_;
};

}  // namespace

std::unique_ptr<Rasteriser> make_compute_rasteriser(const SceneData& scene, Passes passes,
                                                    const RendererOptions& options) {
    return std::make_unique<ComputeRasteriser>(scene, std::move(passes), options);
}

}  // namespace cullis::render
