#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"
#include "cullis/render/frame_options.hpp"
#include "cullis/render/frame_stats.hpp"
#include "cullis/render/gpu_scene.hpp"
#include "cullis/scene/camera.hpp"

namespace cullis::render {

inline constexpr uint32_t max_image_side = 16384;
/// Of width × height × samples.
inline constexpr uint64_t max_image_samples = uint64_t{1} << 28;

/// What an image of ids holds where nothing was drawn.
inline constexpr uint32_t no_id = UINT32_MAX;
inline constexpr uint32_t surfaces_per_meshlet = 128;

struct Size {
    uint32_t width = 1280;
    uint32_t height = 720;

    bool operator==(const Size&) const = default;
    size_t pixels() const { return size_t{width} * height; }
    double aspect() const { return static_cast<double>(width) / height; }
};

/// Throws an input error unless a Renderer can make such an image.
void validate_image(Size size, uint32_t samples);

enum class Raster {
    /// Compute shaders draw into a visibility buffer. Culling changes no bit of the result.
    compute,
    /// One indirect draw of packed indices for each bin and phase. Culling changes no depth, and colour by at most one
    /// step, but for which of two surfaces wins an exact tie.
    hardware,
};

/// How blended and transmissive surfaces are drawn.
enum class Blended {
    /// They are composited over colour, and are in neither depth nor ids.
    layered,
    /// As if they were opaque.
    solid,
    /// Not at all.
    off,
};

/// What casts the shadow of an instance whose mesh has a shadow proxy.
enum class CrowdForm { instances, proxies };

/// Fixed when a Renderer is made.
struct Switches {
    cull::Level culling = cull::Level::full;
    /// The default is `compute` where the device has 64-bit atomics, and otherwise `hardware`.
    std::optional<Raster> raster;
    Blended blended = Blended::layered;
    /// Off, every surface tries every light, and the image is the same.
    bool froxel_lights = true;
    /// The sun's, by rays. They need a device that was made after `gpu::enable_ray_tracing`.
    bool shadows = false;
    /// Off, no ray ends early for being above every caster, and the image is the same.
    bool shadow_ceilings = true;
    CrowdForm crowd_form = CrowdForm::instances;
};

struct RendererOptions {
    Size size{};
    /// 1 or 4 a pixel, at Vulkan's standard positions.
    uint32_t samples = 4;
    Switches switches{};

    /// The compute rasteriser's room for large triangles, in the longest of its queues. The default follows the image's
    /// size. What finds no room is drawn more slowly, to the same samples.
    std::optional<uint32_t> queue_capacity;
    /// The hardware rasteriser's room for triangles at first, and the most that it grows to. A frame that needs more
    /// than it has draws what fits and counts the rest, and the Renderer grows when it learns of that.
    uint32_t first_packed_triangles = 1U << 22;
    uint32_t max_packed_triangles = cull::max_packed_triangles;
    /// Told when frames start to overflow, and not again until one has had room.
    std::function<void(std::string_view)> on_warning;
};

/// Red, green, blue and alpha, in sRGB.
using Pixel = std::array<uint8_t, 4>;

/// A choice among a frame's images.
struct Images {
    bool colour = false;
    bool depth = false;
    bool ids = false;
    bool surfaces = false;
};

/// Draws a GpuScene, which must outlive it. Any number of Renderers can share one; each has its own history.
class Renderer {
public:
    /// Throws a device error that names what the device lacks for the switches.
    explicit Renderer(GpuScene& scene, const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    Size size() const;
    uint32_t samples() const;
    Raster raster() const;
    const gpu::Device& device() const;
    /// Waits for every frame.
    void resize(Size size);

    /// Makes the next frame cull as a first one does. A cut needs no such call: history never changes the image.
    void forget_history();

    /// Submits a frame. It waits only if three earlier frames are unfinished, and once warm it allocates nothing.
    void render(const scene::Camera& camera, const FrameOptions& options = {});

    /// Draws a frame in which nothing overflows, growing and drawing it again as need be, and waits for it. Throws if
    /// the Renderer cannot grow enough. It takes the stats of all earlier frames.
    FrameStats render_whole(const scene::Camera& camera, const FrameOptions& options = {});

    /// The stats of the oldest finished frame not yet taken. It never waits, and keeps those of the last 8 frames.
    std::optional<FrameStats> take_stats();

    /// Waits for every frame, takes all their stats, and gives the last. They are zero if none were left to take.
    FrameStats take_last_stats();

    /// Waits for every frame.
    void finish();

    /// The last frame's colour on the GPU, as `read_colour` gives it, for commands submitted after that frame.
    const gpu::Buffer& colour_buffer() const;

    /// Starts to copy some of the last frame's images for the CPU, all at once, and does not wait. Reading them is then
    /// quicker. It throws what reading them would.
    void start_reading(const Images& images);

    // These wait for the last frame and give its images, top row first. All but colour have each pixel's samples
    // side by side. What one gives is valid until that image of a later frame is read or started, or the Renderer is
    // resized.

    std::span<const Pixel> read_colour();
    /// Reversed depth, 0 where nothing was drawn. `scene::Lens::distance_at` turns it into distance.
    std::span<const float> read_depth();
    /// The slot of each sample's instance, or `no_id`. This and the next need a frame that made ids.
    std::span<const uint32_t> read_ids();
    /// Each sample's triangle, or `no_id`: the number of its placed meshlet, counted in slot order, times
    /// `surfaces_per_meshlet`, plus its place in the meshlet. With the hardware rasteriser, it throws once a change to
    /// the meshes has been uploaded.
    std::span<const uint32_t> read_surfaces();

private:
    class Implementation;

    std::unique_ptr<Implementation> self_;
};

}  // namespace cullis::render
