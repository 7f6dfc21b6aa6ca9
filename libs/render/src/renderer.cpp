#include "cullis/render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <utility>

#include "compositor.hpp"
#include "cullis/error.hpp"
#include "rasteriser.hpp"
#include "scene_data.hpp"
#include "stats_recorder.hpp"
#include "viewpoint.hpp"

namespace cullis::render {
namespace {

/// A multiple of every device's alignment for uniform buffers.
constexpr uint32_t uniforms_stride = (sizeof(Frame) + 255) / 256 * 256;

static_assert(surfaces_per_meshlet == 1U << triangle_bits);

Raster choose_raster(const gpu::PhysicalDevice& device, std::optional<Raster> wanted) {
    const gpu::Lacks& lacks = device.lacks;
    const Raster raster = wanted.value_or(lacks.for_compute_raster.empty() ? Raster::compute : Raster::hardware);
    const bool is_compute = raster == Raster::compute;
    if (const auto& missing = is_compute ? lacks.for_compute_raster : lacks.for_hardware_raster; !missing.empty()) {
        throw Error(Error::Kind::device, std::format("{} lacks {}, which the {} rasteriser needs", device.name,
                                                     gpu::joined(missing), is_compute ? "compute" : "hardware"));
    }
    return raster;
}

}  // namespace

class Renderer::Implementation {
public:
    Implementation(SceneData& scene, const RendererOptions& options)
        : device(scene.device),
          samples(options.samples),
          raster(choose_raster(device.physical(), options.switches.raster)),
          scene_(scene),
          options_(options),
          stats_(device),
          uniforms_(device, VkDeviceSize{gpu::frames_in_flight} * uniforms_stride, gpu::Placement::shared,
                    "the frame's uniforms"),
          descriptors_(device, {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC}}),
          rasteriser_(make_rasteriser()),
          compositor_(scene) {
        descriptors_.write(0, {uniforms_.handle(), 0, sizeof(Frame)});
        resize(options.size);
    }
    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;
    ~Implementation() { device.wait_idle(); }

    void resize(Size new_size) {
        validate_image(new_size, samples);
        finish();
        gpu::Buffer colour(device, new_size.pixels() * sizeof(Pixel), gpu::Placement::device, "the colour image");
        rasteriser_->resize(new_size);
        colour_ = std::move(colour);
        colour_copy_ = {};
        sample_copies_ = {};
        size = new_size;
        last_frame_.reset();
    }

    void render(const scene::Camera& camera, const FrameOptions& options) {
        device.wait(in_flight_.front());
        const auto start = std::chrono::steady_clock::now();
        poll();

        Frame frame{};
        cull::Camera cull_camera = describe_viewpoint(camera, options, size, frame);
        cull_camera.samples = samples;
        last_frame_.reset();
        prepare(frame, options);

        FrameStats& stats = record_or_abandon(frame, cull_camera, options);
        std::ranges::rotate(in_flight_, in_flight_.begin() + 1);
        in_flight_.back() = device.submit();
        last_frame_ = options;
        stats.cpu_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    FrameStats render_whole(const scene::Camera& camera, const FrameOptions& options) {
        while (true) {
            render(camera, options);
            finish();
            FrameStats last;
            while (const std::optional<FrameStats> stats = take_stats()) last = *stats;
            if (last.instances_overflowed == 0) return last;
            if (!rasteriser_->make_room(last.packed_triangles_wanted)) {
                throw Error(Error::Kind::device, describe_overflow(last) + ", and the renderer can grow no more");
            }
        }
    }

    std::optional<FrameStats> take_stats() {
        poll();
        return stats_.take();
    }

    void forget_history() const { rasteriser_->culling.forget_history(); }
    const gpu::Buffer& colour_buffer() const { return colour_; }
    void finish() const { device.wait(in_flight_.back()); }

    std::span<const Pixel> read_colour() {
        if (!last_frame_ || !last_frame_->colour)
            throw Error(Error::Kind::contract, "no frame has made colour to read");
        return read<Pixel>(colour_copy_, size.pixels(), [&](VkCommandBuffer commands) {
            gpu::copy(commands, colour_.handle(), 0, colour_copy_.handle(), 0, colour_.size());
        });
    }

    template <typename Element>
    std::span<const Element> read_samples(uint32_t what) {
        if (!last_frame_) throw Error(Error::Kind::contract, "there is no frame to read");
        if (what != export_depth && !last_frame_->ids)
            throw Error(Error::Kind::contract, "the frame made no ids to read");
        gpu::Buffer& copy = sample_copies_[what];
        return read<Element>(copy, size.pixels() * samples, [&](VkCommandBuffer commands) {
            rasteriser_->record_export(commands, {copy.address(), what});
        });
    }

    gpu::Device& device;
    Size size;
    uint32_t samples;
    Raster raster;

private:
    std::unique_ptr<Rasteriser> make_rasteriser() const {
        const auto make = raster == Raster::compute ? make_compute_rasteriser : make_hardware_rasteriser;
        return make(scene_, Passes(device, {&descriptors_, &scene_.materials.descriptors()}, samples), options_);
    }

    bool is_veiled(const FrameOptions& options) const {
        return options.colour && options_.switches.blended == Blended::layered && scene_.placed_by_bin[blended_bin] > 0;
    }

    void prepare(Frame& frame, const FrameOptions& options) {
        if (!rasteriser_->culling.suits_scene()) {
            std::unique_ptr<Rasteriser> with_more_bins = make_rasteriser();
            with_more_bins->resize(size);
            device.wait_idle();
            rasteriser_ = std::move(with_more_bins);
        }
        rasteriser_->culling.prepare(size);
        rasteriser_->culling.describe(frame);
        rasteriser_->prepare(frame);
        if (is_veiled(options)) compositor_.prepare(size, samples, frame.blending);
        frame.colour = colour_.address();
    }

    FrameStats& record_or_abandon(Frame& frame, const cull::Camera& camera, const FrameOptions& options) {
        VkCommandBuffer commands = device.begin();
        try {
            return record(commands, frame, camera, options);
        } catch (...) {
            // The scene counts its changes as uploaded, so the commands so far must not be dropped.
            device.wait(device.submit());
            forget_history();
            throw;
        }
    }

    /// A frame's passes, in order. The culler puts barriers around its own.
    FrameStats& record(VkCommandBuffer commands, Frame& frame, const cull::Camera& camera,
                       const FrameOptions& options) {
        const Culling& culling = rasteriser_->culling;
        stats_.begin_frame(commands);
        const uint64_t uploaded_bytes = scene_.record_upload(commands);
        scene_.describe(frame);
        write_uniforms(frame);
        if (uploaded_bytes > 0) gpu::barrier(commands);
        stats_.end_pass(commands, Pass::upload);

        if (scene_.deformer.record(commands)) stats_.end_pass(commands, Pass::deform);

        rasteriser_->record_clear(commands);
        stats_.end_pass(commands, Pass::clear);

        check(culling.culler().record_phase_one(commands, culling.view(), scene_.for_culler(), camera));
        stats_.end_pass(commands, Pass::cull_phase_one);

        rasteriser_->record_raster(commands, cull::Phase::one);
        stats_.end_pass(commands, Pass::raster_phase_one);

        rasteriser_->record_cull_phase_two(commands, stats_.end_of(Pass::depth_pyramid));
        stats_.end_pass(commands, Pass::cull_phase_two);

        rasteriser_->record_raster(commands, cull::Phase::two);
        stats_.end_pass(commands, Pass::raster_phase_two);

        if (is_veiled(options)) {
            compositor_.record(commands, *rasteriser_);
            stats_.end_pass(commands, Pass::blend);
        }

        rasteriser_->record_shade(commands, options, is_veiled(options));
        stats_.end_pass(commands, Pass::shade);

        FrameStats& stats = stats_.end_frame(commands, culling.view().result());
        stats.uploaded_bytes = uploaded_bytes;
        stats.draw_calls = rasteriser_->draw_calls();
        return stats;
    }

    /// Each frame in flight has its own, which spares a transfer and the barrier after it.
    void write_uniforms(const Frame& frame) {
        const uint32_t offset =
            (descriptors_.dynamic_offset().value_or(0) + uniforms_stride) % static_cast<uint32_t>(uniforms_.size());
        std::ranges::copy(std::as_bytes(std::span(&frame, 1)), uniforms_.bytes().begin() + offset);
        descriptors_.set_dynamic_offset(offset);
    }

    static std::string describe_overflow(const FrameStats& stats) {
        return std::format("a frame of {} triangles had room for {}, which left out all or part of {} instances",
                           stats.packed_triangles_wanted, stats.triangles_drawn(), stats.instances_overflowed);
    }

    /// Acts on what finished frames have to tell.
    void poll() {
        while (const FrameStats* stats = stats_.poll()) {
            rasteriser_->make_room(stats->packed_triangles_wanted);
            const bool was_overflowing = std::exchange(overflowing_, stats->instances_overflowed > 0);
            if (overflowing_ && !was_overflowing && options_.on_warning) options_.on_warning(describe_overflow(*stats));
        }
    }

    template <typename Element>
    std::span<const Element> read(gpu::Buffer& copy, size_t count, const auto& record_copy) {
        if (!copy.handle()) copy = gpu::Buffer(device, count * sizeof(Element), gpu::Placement::readback, "an image");
        record_copy(device.begin());
        device.wait(device.submit());
        return {reinterpret_cast<const Element*>(copy.bytes().data()), count};
    }

    SceneData& scene_;
    RendererOptions options_;
    StatsRecorder stats_;
    gpu::Buffer uniforms_;
    gpu::DescriptorSet descriptors_;
    std::unique_ptr<Rasteriser> rasteriser_;
    Compositor compositor_;
    gpu::Buffer colour_;
    gpu::Buffer colour_copy_;
    /// One for each kind of export.
    std::array<gpu::Buffer, 3> sample_copies_;
    /// The last frames' tickets, oldest first.
    std::array<gpu::Ticket, gpu::frames_in_flight> in_flight_{};
    /// What the last frame made, if it can be read.
    std::optional<FrameOptions> last_frame_;
    bool overflowing_ = false;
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

Raster Renderer::raster() const {
    return self_->raster;
}

const gpu::Device& Renderer::device() const {
    return self_->device;
}

void Renderer::resize(Size size) {
    self_->resize(size);
}

void Renderer::forget_history() {
    self_->forget_history();
}

void Renderer::render(const scene::Camera& camera, const FrameOptions& options) {
    self_->render(camera, options);
}

FrameStats Renderer::render_whole(const scene::Camera& camera, const FrameOptions& options) {
    return self_->render_whole(camera, options);
}

std::optional<FrameStats> Renderer::take_stats() {
    return self_->take_stats();
}

void Renderer::finish() {
    self_->finish();
}

const gpu::Buffer& Renderer::colour_buffer() const {
    return self_->colour_buffer();
}

std::span<const Pixel> Renderer::read_colour() {
    return self_->read_colour();
}

std::span<const float> Renderer::read_depth() {
    return self_->read_samples<float>(export_depth);
}

std::span<const uint32_t> Renderer::read_ids() {
    return self_->read_samples<uint32_t>(export_slot);
}

std::span<const uint32_t> Renderer::read_surfaces() {
    return self_->read_samples<uint32_t>(export_surface);
}

}  // namespace cullis::render
