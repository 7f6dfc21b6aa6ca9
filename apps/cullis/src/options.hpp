#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cullis/render/renderer.hpp"
#include "cullis/scene/built_in.hpp"

namespace cullis::app {

using scene::frames_per_second;
inline constexpr uint32_t max_frames = 10'000'000;

inline constexpr auto culling_names = std::to_array<std::string_view>({"off", "frustum", "instances", "full"});
inline constexpr auto raster_names = std::to_array<std::string_view>({"compute", "hardware"});
inline constexpr auto blended_names = std::to_array<std::string_view>({"layered", "solid", "off"});
inline constexpr auto show_names = std::to_array<std::string_view>(
    {"lit", "phase", "instance", "meshlet", "triangle", "pyramid", "culled", "light-count"});
inline constexpr auto off_on_names = std::to_array<std::string_view>({"off", "on"});
inline constexpr auto crowd_form_names = std::to_array<std::string_view>({"instances", "proxies"});

/// From `first` up to but not including `end`.
struct FrameRange {
    uint32_t first = 0;
    uint32_t end = 1;

    uint32_t count() const { return end - first; }
};

struct Sightline {
    glm::dvec3 eye;
    glm::dvec3 target;
    /// Either gives a frozen camera a lens that differs from the viewing one's.
    std::optional<double> fov_deg{};
    std::optional<double> ortho_height{};
};

/// What is seen, from where, and when.
struct ShotOptions {
    std::optional<FrameRange> frames;
    std::optional<std::string> animation;
    std::optional<std::string> camera;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<glm::dvec3> up;
    std::optional<double> fov_deg;
    std::optional<double> near;
    std::optional<double> ortho_height;
    /// The camera to cull for: one of the scene's, or a line of sight.
    std::optional<std::variant<std::string, Sightline>> freeze;
};

struct DeviceOptions {
    std::string device;
    bool validate = false;
    /// Whether shadows were asked for, if the options say. They then set the switch too.
    std::optional<bool> shadows;
};

/// What every command that draws takes.
struct PlayOptions {
    std::string scene;
    /// Which of a file's scenes.
    std::optional<std::string> file_scene;
    bool crowd = false;
    ShotOptions shot;
    render::RendererOptions renderer;
    /// Its `up` and `frozen_camera` come from the shot.
    render::FrameOptions frame;
    /// Patterns of nodes' names.
    std::vector<std::string> hide;
    std::vector<std::string> only;
    DeviceOptions device;
};

/// The options of a Renderer that makes colour, which is seen through glass even where depth and ids stop at it.
inline render::RendererOptions for_colour(render::RendererOptions options) {
    if (options.switches.blended == render::Blended::solid) options.switches.blended = render::Blended::layered;
    return options;
}

// An empty path means that the file is not wanted.

struct CaptureOptions {
    PlayOptions play;
    std::string colour_path;
    std::string depth_path;
    std::string ids_path;
    std::string cameras_path;
    std::string saved_cameras_path;
    /// Whether the size in `play` was asked for, and is not just the default.
    bool has_size = false;
    bool per_sample = false;
    bool timings = false;
};

/// What each timed frame knows of the one before.
enum class History {
    kept,    ///< It follows the frame before it on the path.
    none,    ///< It is a first frame.
    turned,  ///< It follows a frame that looked the opposite way.
};

inline constexpr auto history_names = std::to_array<std::string_view>({"kept", "none", "turned"});

struct BenchOptions {
    PlayOptions play;
    History history = History::kept;
    std::string json_path;
    std::string baseline_path;
    /// How much slower than the baseline the median frame may be.
    std::optional<double> max_slowdown_percent;
};

struct CheckOptions {
    PlayOptions play;
};

struct ViewOptions {
    /// With no scene, the window waits for one to be dropped on it.
    PlayOptions play;
    /// The whole command line, which ends with a null.
    const char* const* arguments = nullptr;
};

struct InfoOptions {
    std::optional<std::string> scene;
    std::optional<std::string> file_scene;
    bool crowd = false;
    std::string json_path;
    bool all_instances = false;
};

}  // namespace cullis::app
