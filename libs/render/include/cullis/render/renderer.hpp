#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "cullis/cull/culler.hpp"
#include "cullis/render/frame_stats.hpp"
#include "cullis/render/gpu_scene.hpp"
#include "cullis/scene/camera.hpp"

namespace cullis::render {

inline constexpr uint32_t max_image_side = 16384;
/// Of width × height × samples.
inline constexpr uint64_t max_image_samples = uint64_t{1} << 28;

/// What an image of ids holds where nothing was drawn.
inline constexpr uint32_t no_id = UINT32_MAX;

struct Size {
    uint32_t width = 1280;
    uint32_t height = 720;

    bool operator==(const Size&) const = default;
    size_t pixels() const { return size_t{width} * height; }
    double aspect() const { return static_cast<double>(width) / height; }
};

/// Throws an input error unless a Renderer can make such an image.
void validate_image(Size size, uint32_t samples);

/// Fixed when a Renderer is made. None changes the image.
struct Switches {
    cull::Level culling = cull::Level::instances;
};

struct RendererOptions {
    Size size{};
    /// 1 or 4 a pixel, at Vulkan's standard positions.
    uint32_t samples = 4;
    Switches switches{};
    /// Room for large triangles, in the longest of the rasteriser's queues. The default follows the image's size.
    /// What finds no room is drawn more slowly, to the same samples.
    std::optional<uint32_t> queue_capacity;
};

struct FrameOptions {
    /// Whether to make colour, as well as depth and ids.
    bool shade = true;
    /// Where the sky is. The sun and the environment light turn with it.
    glm::dvec3 up{0, 1, 0};
};

/// Red, green, blue and alpha, in sRGB.
using Pixel = std::array<uint8_t, 4>;

/// Draws a GpuScene, which must outlive it. Any number of Renderers can share one; each has its own history.
class Renderer {
public:
    explicit Renderer(GpuScene& scene, const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    Size size() const;
    uint32_t samples() const;
    void resize(Size size);

    /// Submits a frame. It waits only if three earlier frames are unfinished, and once warm it allocates nothing.
    void render(const scene::Camera& camera, const FrameOptions& options = {});

    /// The stats of the oldest finished frame not yet taken. It never waits, and keeps those of the last 8 frames.
    std::optional<FrameStats> take_stats();

    /// Waits for every frame.
    void finish();

    // These three wait for the last frame and give its images, top row first. Depth and ids have each pixel's samples
    // side by side. What one gives is valid until it is called again, or the Renderer is resized.

    std::span<const Pixel> read_colour();
    /// Reversed depth, 0 where nothing was drawn. `scene::Lens::distance_at` turns it into distance.
    std::span<const float> read_depth();
    /// The slot of each sample's instance, or `no_id`.
    std::span<const uint32_t> read_ids();

private:
    class Implementation;

    std::unique_ptr<Implementation> self_;
};

}  // namespace cullis::render
