#include "cullis/render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <format>

#include "culling.hpp"
#include "cullis/error.hpp"
#include "passes.hpp"
#include "rasteriser.hpp"
#include "scene_data.hpp"
#include "spirv.hpp"
#include "stats_recorder.hpp"
#include "viewpoint.hpp"

namespace cullis::render {

class Renderer::Implementation {
public:
    Implementation(SceneData& scene, const RendererOptions& options)
        : samples(options.samples),
          stats(scene.device),
          device_(scene.device),
          scene_(scene),
          uniforms_(device_, sizeof(Frame), "the frame's uniforms"),
          culling_(device_, options.switches.culling),
          rasteriser_(device_, uniforms_, options),
          shade_(compile_pass(device_, uniforms_, samples, "shade", spirv::shade)),
          export_(compile_pass(device_, uniforms_, samples, "export_samples", spirv::export_samples)) {
        resize(options.size);
    }
    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;
    ~Implementation() { device_.wait_idle(); }

    void resize(Size new_size) {
        validate_image(new_size, samples);
        gpu::Buffer colour(device_, new_size.pixels() * sizeof(Pixel), gpu::Placement::device, "the colour image");
        rasteriser_.resize(new_size);
        colour_ = std::move(colour);
        colour_copy_ = {};
        depth_copy_ = {};
        ids_copy_ = {};
        size = new_size;
        has_samples_ = has_colour_ = false;
    }

    void render(const scene::Camera& camera, const FrameOptions& options) {
        device_.wait(in_flight_.front());
        const auto start = std::chrono::steady_clock::now();

        Frame frame{};
        const cull::Camera cull_camera = describe_viewpoint(camera, options.up, size, frame);
        has_samples_ = has_colour_ = false;
        culling_.prepare(scene_, size);
        FrameStats& frame_stats = record(device_.begin(), frame, cull_camera, options);
        std::ranges::rotate(in_flight_, in_flight_.begin() + 1);
        in_flight_.back() = device_.submit();
        has_samples_ = true;
        has_colour_ = options.shade;

        frame_stats.cpu_ms =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    void finish() const { device_.wait(in_flight_.back()); }

    std::span<const Pixel> read_colour() {
        if (!has_colour_) throw Error(Error::Kind::contract, "there is no shaded frame to read");
        return read<Pixel>(colour_copy_, size.pixels(), [&](VkCommandBuffer commands) {
            gpu::copy(commands, colour_.handle(), 0, colour_copy_.handle(), 0, colour_.size());
        });
    }
    std::span<const float> read_depth() { return read_samples<float>(depth_copy_, false); }
    std::span<const uint32_t> read_ids() { return read_samples<uint32_t>(ids_copy_, true); }

    Size size;
    uint32_t samples;
    StatsRecorder stats;

private:
    /// A frame's passes, in order. The culler puts barriers around its own.
    FrameStats& record(VkCommandBuffer commands, Frame& frame, const cull::Camera& camera,
                       const FrameOptions& options) {
        stats.begin_frame(commands);
        const uint64_t uploaded_bytes = scene_.record_upload(commands);
        scene_.describe(frame);
        culling_.describe(frame);
        rasteriser_.describe(frame);
        frame.colour = colour_.address();
        uniforms_.update(commands, std::as_bytes(std::span(&frame, 1)));
        stats.end_pass(commands, Pass::upload);

        culling_.record_phase_one(commands, scene_, camera);
        stats.end_pass(commands, Pass::cull_phase_one);

        rasteriser_.record_clear(commands);
        gpu::barrier(commands);
        stats.end_pass(commands, Pass::clear);

        rasteriser_.record_phase(commands, 0, scene_.placed_meshlets);
        stats.end_pass(commands, Pass::raster_phase_one);

        culling_.record_phase_two(commands, rasteriser_.depth(), stats.end_of(Pass::depth_pyramid));
        stats.end_pass(commands, Pass::cull_phase_two);

        rasteriser_.record_phase(commands, 1, scene_.placed_meshlets);
        gpu::barrier(commands);
        stats.end_pass(commands, Pass::raster_phase_two);

        if (options.shade) {
            shade_.dispatch(commands, {gpu::workgroups_for(size.width, shade_tile_width),
                                       gpu::workgroups_for(size.height, shade_tile_height)});
        }
        stats.end_pass(commands, Pass::shade);

        FrameStats& frame_stats = stats.end_frame(commands, culling_.result());
        frame_stats.uploaded_bytes = uploaded_bytes;
        return frame_stats;
    }

    template <typename Element>
    std::span<const Element> read(gpu::Buffer& copy, size_t count, const auto& record_copy) {
        if (!copy.handle()) copy = gpu::Buffer(device_, count * sizeof(Element), gpu::Placement::readback, "an image");
        record_copy(device_.begin());
        device_.wait(device_.submit());
        return {reinterpret_cast<const Element*>(copy.bytes().data()), count};
    }

    template <typename Element>
    std::span<const Element> read_samples(gpu::Buffer& copy, bool ids) {
        if (!has_samples_) throw Error(Error::Kind::contract, "there is no frame to read");
        const size_t count = size.pixels() * samples;
        return read<Element>(copy, count, [&](VkCommandBuffer commands) {
            export_.dispatch(commands, striding_workgroups(count), ExportPass{copy.address(), ids});
        });
    }

    gpu::Device& device_;
    SceneData& scene_;
    gpu::Uniforms uniforms_;
    Culling culling_;
    Rasteriser rasteriser_;
    gpu::Pipeline shade_;
    gpu::Pipeline export_;
    gpu::Buffer colour_;
    gpu::Buffer colour_copy_;
    gpu::Buffer depth_copy_;
    gpu::Buffer ids_copy_;
    /// The last frames' tickets, oldest first.
    std::array<gpu::Ticket, gpu::frames_in_flight> in_flight_{};
    bool has_samples_ = false;
    bool has_colour_ = false;
};

void validate_image(Size size, uint32_t samples) {
    if (samples != 1 && samples != 4) {
        throw Error(Error::Kind::input, std::format("a pixel has 1 or 4 samples, not {}", samples));
    }
    if (size.pixels() == 0 || std::max(size.width, size.height) > max_image_side ||
        size.pixels() * samples > max_image_samples) {
        throw Error(Error::Kind::input,
                    std::format("cannot draw {}x{} pixels of {} samples: each side is 1 to {}, with at most {} samples "
                                "in all",
                                size.width, size.height, samples, max_image_side, max_image_samples));
    }
}

Renderer::Renderer(GpuScene& scene, const RendererOptions& options) {
    validate_image(options.size, options.samples);
    self_ = std::make_unique<Implementation>(*scene.data_, options);
}

Renderer::~Renderer() = default;

Size Renderer::size() const {
    return self_->size;
}

uint32_t Renderer::samples() const {
    return self_->samples;
}

void Renderer::resize(Size size) {
    self_->resize(size);
}

void Renderer::render(const scene::Camera& camera, const FrameOptions& options) {
    self_->render(camera, options);
}

std::optional<FrameStats> Renderer::take_stats() {
    return self_->stats.take();
}

void Renderer::finish() {
    self_->finish();
}

std::span<const Pixel> Renderer::read_colour() {
    return self_->read_colour();
}

std::span<const float> Renderer::read_depth() {
    return self_->read_depth();
}

std::span<const uint32_t> Renderer::read_ids() {
    return self_->read_ids();
}

}  // namespace cullis::render
