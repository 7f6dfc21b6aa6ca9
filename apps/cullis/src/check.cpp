#include <print>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "cullis/render/compare.hpp"
#include "playback.hpp"

namespace cullis::app {
namespace {

/// A broken culler differs in every frame, and the first few say enough.
constexpr uint32_t most_frames_reported = 10;

void report(uint32_t frame, const std::string& differences, const scene::Camera& camera) {
    const glm::dvec3 eye = camera.eye;
    const glm::dvec3 target = eye - camera.world_from_view[2];
    std::println("frame {} (--eye={},{},{} --target={},{},{}): {}", frame, eye.x, eye.y, eye.z, target.x, target.y,
                 target.z, differences);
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
    uint64_t culled_triangles = 0;
    uint64_t unculled_triangles = 0;
    Progress progress("checking frames");
    for (uint32_t frame = frames.first; frame < frames.end; ++frame) {
        playback.seek(frame);
        playback.render(culled);
        playback.render(unculled);
        culled_triangles += finish_frame(culled).triangles_drawn();
        unculled_triangles += finish_frame(unculled).triangles_drawn();

        const std::string differences = render::describe_differences(culled, unculled);
        if (!differences.empty() && ++frames_differing <= most_frames_reported) {
            progress.erase();
            report(frame, differences, playback.shot().camera());
        }
        progress.update(frame + 1 - frames.first, frames.count());
    }
    progress.erase();

    const std::string_view level = culling_names[std::to_underlying(options.play.renderer.switches.culling)];
    std::println("{}: {} of {} frames differ between --culling {} and off (triangles a frame: {} and {})",
                 frames_differing == 0 ? "passed" : "FAILED", frames_differing, frames.count(), level,
                 grouped(culled_triangles / frames.count()), grouped(unculled_triangles / frames.count()));
    return frames_differing == 0 ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace cullis::app
