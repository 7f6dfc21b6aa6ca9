#include "cullis/render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <utility>

#include "cullis/error.hpp"
#include "frame_recorder.hpp"
#include "image_copies.hpp"

namespace cullis::render {
namespace {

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
          on_warning_(options.on_warning),
          stats_(device),
          recorder_(scene, options, raster),
          copies_(device) {
        resize(options.size);
    }
    Implementation(const Implementation&) = delete;
    Implementation& operator=(const Implementation&) = delete;
    ~Implementation() { device.wait_idle(); }

    void resize(Size new_size) {
        validate_image(new_size, samples);
        finish();
        gpu::Buffer colour(device, new_size.pixels() * sizeof(Pixel), gpu::Placement::device, "the colour image");
        recorder_.resize(new_size);
        colour_ = std::move(colour);
        copies_ = ImageCopies(device);
        size = new_size;
        last_frame_.reset();
    }

    void render(const scene::Camera& camera, const FrameOptions& options) {
        device.wait(in_flight_.front());
        const auto start = std::chrono::steady_clock::now();
        poll();

        last_frame_.reset();
        copies_.outdate();
        FrameStats& stats = recorder_.record(camera, options, colour_.address(), stats_);
        std::ranges::rotate(in_flight_, in_flight_.begin() + 1);
        in_flight_.back() = device.submit();
        last_frame_ = options;
        mesh_edits_drawn_ = scene_.uploaded_mesh_edits;
        stats.cpu_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    FrameStats render_whole(const scene::Camera& camera, const FrameOptions& options) {
        while (true) {
            render(camera, options);
            const FrameStats last = take_last_stats();
            if (last.instances_overflowed == 0) return last;
            if (!recorder_.rasteriser().make_room(last.packed_triangles_wanted)) {
                throw Error(Error::Kind::device, describe_overflow(last) + ", and the renderer can grow no more");
            }
        }
    }

    std::optional<FrameStats> take_stats() {
        poll();
        return stats_.take();
    }

    FrameStats take_last_stats() {
        finish();
        FrameStats last;
        while (const std::optional<FrameStats> stats = take_stats()) last = *stats;
        return last;
    }

    void forget_history() const { recorder_.rasteriser().culling.forget_history(); }
    const gpu::Buffer& colour_buffer() const { return colour_; }
    void finish() const { device.wait(in_flight_.back()); }

    void start_reading(const Images& images) {
        const auto require = [](bool holds, const char* otherwise) {
            if (!holds) throw Error(Error::Kind::contract, otherwise);
        };
        if (!last_frame_) throw Error(Error::Kind::contract, "there is no frame to read");
        require(last_frame_->colour || !images.colour, "the frame made no colour to read");
        require(last_frame_->ids || !(images.ids || images.surfaces), "the frame made no ids to read");
        require(!images.surfaces || raster == Raster::compute || mesh_edits_drawn_ == scene_.uploaded_mesh_edits,
                "the frame's triangles cannot be found, since its meshes have changed");
        copies_.start(images, colour_, recorder_.rasteriser(), size.pixels() * samples);
    }

    template <typename Element>
    std::span<const Element> read(bool Images::* image) {
        Images only;
        only.*image = true;
        start_reading(only);
        return copies_.wait_for<Element>(image);
    }

    gpu::Device& device;
    Size size;
    uint32_t samples;
    Raster raster;

private:
    static std::string describe_overflow(const FrameStats& stats) {
        return std::format("a frame of {} triangles had room for {}, which left out all or part of {} instances",
                           stats.packed_triangles_wanted, stats.triangles_drawn(), stats.instances_overflowed);
    }

    /// Acts on what finished frames have to tell.
    void poll() {
        while (const FrameStats* stats = stats_.poll()) {
            recorder_.rasteriser().make_room(stats->packed_triangles_wanted);
            const bool was_overflowing = std::exchange(overflowing_, stats->instances_overflowed > 0);
            if (overflowing_ && !was_overflowing && on_warning_) on_warning_(describe_overflow(*stats));
        }
    }

    const SceneData& scene_;
    std::function<void(std::string_view)> on_warning_;
    StatsRecorder stats_;
    FrameRecorder recorder_;
    gpu::Buffer colour_;
    ImageCopies copies_;
    /// The last frames' tickets, oldest first.
    std::array<gpu::Ticket, gpu::frames_in_flight> in_flight_{};
    /// What the last frame made, if it can be read.
    std::optional<FrameOptions> last_frame_;
    uint64_t mesh_edits_drawn_ = 0;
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

FrameStats Renderer::take_last_stats() {
    return self_->take_last_stats();
}

void Renderer::finish() {
    self_->finish();
}

const gpu::Buffer& Renderer::colour_buffer() const {
    return self_->colour_buffer();
}

void Renderer::start_reading(const Images& images) {
    self_->start_reading(images);
}

std::span<const Pixel> Renderer::read_colour() {
    return self_->read<Pixel>(&Images::colour);
}

std::span<const float> Renderer::read_depth() {
    return self_->read<float>(&Images::depth);
}

std::span<const uint32_t> Renderer::read_ids() {
    return self_->read<uint32_t>(&Images::ids);
}

std::span<const uint32_t> Renderer::read_surfaces() {
    return self_->read<uint32_t>(&Images::surfaces);
}

}  // namespace cullis::render
