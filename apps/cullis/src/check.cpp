#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "cullis/render/compare.hpp"
#include "playback.hpp"

namespace cullis::app {
namespace {

/// A broken culler differs in every frame, and the first few say enough.
constexpr uint32_t most_frames_reported = 10;

/// An orbit is the one camera that `capture` would not repeat with the same options.
void report(uint32_t frame, const std::string& differences, const Shot& shot) {
    const glm::dvec3 eye = shot.camera().eye;
    const std::string camera = shot.orbits() ? std::format(" (--eye={},{},{})", eye.x, eye.y, eye.z) : "";
    print_line("frame {}{}: {}", frame, camera, differences);
}

}  // namespace

ExitStatus run(const CheckOptions& options) {
    Playback playback(options.play, Habit::tour);
    render::RendererOptions without_culling = options.play.renderer;
    without_culling.switches.culling = cull::Level::off;
    render::Renderer culled(playback.gpu_scene(), options.play.renderer);
    render::Renderer unculled(playback.gpu_scene(), without_culling);

    const FrameRange frames = playback.shot().frames();
    uint32_t frames_differing = 0;
    uint32_t frames_excepted = 0;
    uint64_t culled_triangles = 0;
    uint64_t unculled_triangles = 0;
    Progress progress("checking frames");
    for (uint32_t frame = frames.first; frame < frames.end; ++frame) {
        playback.seek(frame);
        culled_triangles += playback.render_whole(culled, {.ids = true}).triangles_drawn();
        unculled_triangles += playback.render_whole(unculled, {.ids = true}).triangles_drawn();

        const render::Comparison comparison = render::compare_frames(culled, unculled);
        if (!comparison.faults.empty() && ++frames_differing <= most_frames_reported) {
            progress.erase();
            report(frame, comparison.faults, playback.shot());
        }
        if (!comparison.exceptions.empty() && ++frames_excepted == 1) {
            progress.erase();
            report(frame, "allowed: " + comparison.exceptions, playback.shot());
        }
        progress.update(frame + 1 - frames.first, frames.count());
    }
    progress.erase();

    const std::string_view level = culling_names[std::to_underlying(options.play.renderer.switches.culling)];
    print_line("{}: {} of {} frames differ between --culling {} and off (triangles a frame: {} and {})",
               frames_differing == 0 ? "passed" : "FAILED", frames_differing, frames.count(), level,
               grouped(culled_triangles / frames.count()), grouped(unculled_triangles / frames.count()));
    if (frames_excepted > 0) {
        print_line("{} frames had differences that the hardware rasteriser is allowed", frames_excepted);
    }
    return frames_differing == 0 ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace cullis::app
