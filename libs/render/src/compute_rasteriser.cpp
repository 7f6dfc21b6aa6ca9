#include <algorithm>
#include <utility>

#include "rasteriser.hpp"
#include "spirv.hpp"

namespace cullis::render {
namespace {

/// A subgroup draws a meshlet, and a workgroup has this many subgroups where their size is fixed.
constexpr uint32_t meshlets_per_workgroup = 4;

gpu::Pipeline compile_meshlet_pass(const PassCompiler& compiler) {
    const gpu::PhysicalDevice& physical = compiler.device->physical();
    constexpr uint32_t largest_workgroup = 256;
    const uint32_t workgroup_size =
        std::clamp(meshlets_per_workgroup * physical.min_subgroup_size, physical.max_subgroup_size, largest_workgroup);
    return compiler.with_constant(meshlet_workgroup_size_id, workgroup_size)
        .with_constant(meshlet_subgroups_id, workgroup_size / physical.min_subgroup_size)
        .compile("raster_meshlets", gpu::ComputeStage{.spirv = spirv::raster_meshlets, .full_subgroups = true});
}

/// A queued triangle's bounds are tens of pixels or more, so this is room to cover the image several times over.
uint32_t default_queue_capacity(Size size) {
    return static_cast<uint32_t>(std::clamp<size_t>(size.pixels() / 8, 1U << 16, 1U << 21));
}

/// Draws records into a visibility buffer, where the greatest sample wins, so their order cannot matter.
class ComputeRasteriser final : public Rasteriser {
public:
    ComputeRasteriser(const PassCompiler& compiler, const RendererOptions& options)
        : Rasteriser(*compiler.device, {.output = cull::Output::unordered_records,
                                        .level = options.switches.culling,
                                        .sub_pixel_bits = sub_pixel_bits}),
          compiler_(compiler),
          samples_(options.samples),
          queue_capacity_(options.queue_capacity),
          clear_(compiler.compile_compute("clear", spirv::clear)),
          meshlets_(compile_meshlet_pass(compiler)),
          queues_(compiler.compile_compute("raster_queues", spirv::raster_queues)),
          export_(compiler.compile_compute("export_visibility", spirv::export_visibility)),
          counts_(allocate(sizeof(uint32_t) * queue_count * 2, "the queues' counts")) {}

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

    void prepare(const SceneData& scene, Frame& frame) override {
        max_records_ = scene.placed_meshlets;
        textured_ = scene.materials.has_textures();
        if (!shade_[textured_]) {
            shade_[textured_] = std::make_unique<gpu::Pipeline>(
                compiler_.with_constant(textured_id, textured_).compile_compute("shade", spirv::shade));
        }
        frame.guard_band = {2 * guard_band_pixels / static_cast<float>(size_.width),
                            2 * guard_band_pixels / static_cast<float>(size_.height)};
        frame.visibility = visibility_.address();
        frame.queue_counts = counts_.address();
        frame.queued = queued_.address();
        std::ranges::copy(queue_starts_, frame.queue_starts);
    }

    void record_clear(VkCommandBuffer commands) override {
        clear_.dispatch(commands, striding_workgroups(sample_count() / 2));
    }

    void record_raster(VkCommandBuffer commands, cull::Phase phase) override {
        const RasterPass pass{std::to_underlying(phase)};
        meshlets_.dispatch(commands, striding_workgroups(max_records_, meshlets_per_workgroup), pass);
        gpu::barrier_between_dispatches(commands);
        queues_.dispatch(commands, striding_workgroups(sample_count() / 4), pass);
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

    void record_shade(VkCommandBuffer commands, const FrameOptions& options) override {
        if (!options.colour) return;
        gpu::barrier_between_dispatches(commands);
        shade_[textured_]->dispatch(commands, pixel_workgroups(size_));
    }

    void record_export(VkCommandBuffer commands, const ExportPass& pass) override {
        export_.dispatch(commands, striding_workgroups(sample_count()), pass);
    }

private:
    uint64_t sample_count() const { return size_.pixels() * samples_; }
    gpu::Buffer allocate(VkDeviceSize size, const char* label) const {
        return {*compiler_.device, size, gpu::Placement::device, label};
    }

    PassCompiler compiler_;
    uint32_t samples_;
    std::optional<uint32_t> queue_capacity_;
    gpu::Pipeline clear_;
    gpu::Pipeline meshlets_;
    gpu::Pipeline queues_;
    gpu::Pipeline export_;
    /// Without textures and with, each compiled when first needed.
    std::array<std::unique_ptr<gpu::Pipeline>, 2> shade_;

    Size size_;
    std::array<uint32_t, queue_count + 1> queue_starts_{};
    gpu::Buffer counts_;
    gpu::Buffer queued_;
    gpu::Buffer visibility_;
    uint32_t max_records_ = 0;
    bool textured_ = false;
};

}  // namespace

std::unique_ptr<Rasteriser> make_compute_rasteriser(const PassCompiler& compiler, const RendererOptions& options) {
    return std::make_unique<ComputeRasteriser>(compiler, options);
}

}  // namespace cullis::render
