#include <algorithm>
#include <cctype>
#include <format>
#include <list>
#include <set>

#include "commands.hpp"
#include "console.hpp"
#include "cullis/error.hpp"
#include "image_files.hpp"
#include "playback.hpp"

namespace cullis::app {
namespace {

constexpr std::string_view frame_mark = "{}";

std::filesystem::path path_of_frame(std::string pattern, uint32_t frame) {
    for (size_t at = pattern.find(frame_mark); at != std::string::npos; at = pattern.find(frame_mark, at)) {
        pattern.replace(at, frame_mark.size(), std::to_string(frame));
    }
    return pattern;
}

void check_outputs(const CaptureOptions& options) {
    const auto refuse = [](const std::string& message) { throw Error(Error::Kind::input, message); };
    const FrameRange frames = options.play.shot.frames.value_or(FrameRange{});
    std::set<std::filesystem::path> paths;
    for (const std::string& pattern : {options.colour_path, options.depth_path, options.ids_path}) {
        if (pattern.empty()) continue;
        if (frames.count() > 1 && !pattern.contains(frame_mark)) {
            refuse(std::format("{} needs {} in its name, for each frame's number", pattern, frame_mark));
        }
        const std::filesystem::path path = path_of_frame(pattern, frames.first);
        check_output_path(path, options.play.scene);
        if (!paths.insert(std::filesystem::absolute(path).lexically_normal()).second) {
            refuse(std::format("{} is named for two outputs", pattern));
        }
    }
    if (paths.empty()) refuse("name a file to write, with -o, --depth or --ids");

    const std::string extension = std::filesystem::path(options.colour_path).extension();
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (!extension.empty() && !std::ranges::equal(extension, std::string_view(".png"), {}, lower)) {
        refuse(std::format("-o writes PNG files, not {}", extension));
    }
    if (options.depth_path.ends_with(".png") || options.ids_path.ends_with(".png")) {
        refuse("--depth and --ids write NumPy arrays, not PNG files");
    }
}

/// Draws frames with as few Renderers as the outputs need, and writes them.
class Capture {
public:
    Capture(const CaptureOptions& options, Playback& playback) : options_(options), playback_(playback) {
        render::RendererOptions wanted = options.play.renderer;
        // Colour is seen through glass even where depth and ids stop at it.
        const render::Blended in_depth = wanted.switches.blended;
        if (in_depth == render::Blended::solid) wanted.switches.blended = render::Blended::layered;
        if (!options.colour_path.empty()) for_colour_ = &renderers_.emplace_back(playback.gpu_scene(), wanted);
        if (options.depth_path.empty() && options.ids_path.empty()) return;

        if (!options.per_sample) wanted.samples = 1;
        wanted.switches.blended = in_depth;
        const bool one_serves =
            for_colour_ && for_colour_->samples() == wanted.samples && in_depth != render::Blended::solid;
        for_samples_ = one_serves ? for_colour_ : &renderers_.emplace_back(playback.gpu_scene(), wanted);
        shape_ = {wanted.size.height, wanted.size.width};
        if (options.per_sample) shape_.push_back(wanted.samples);
    }

    void write_frame(uint32_t frame) {
        playback_.seek(frame);
        for (render::Renderer& renderer : renderers_) {
            const bool ids = &renderer == for_samples_ && !options_.ids_path.empty();
            playback_.render_whole(renderer, {.colour = &renderer == for_colour_, .ids = ids});
        }

        // A frame's files appear together or not at all.
        std::list<OutputFile> files;
        const auto open = [&](const std::string& pattern) -> OutputFile& {
            return files.emplace_back(path_of_frame(pattern, frame));
        };
        if (for_colour_) write_png(open(options_.colour_path), for_colour_->size(), for_colour_->read_colour());
        if (!options_.depth_path.empty()) write_npy(open(options_.depth_path), shape_, read_distances());
        if (!options_.ids_path.empty()) write_npy(open(options_.ids_path), shape_, for_samples_->read_ids());
        for (OutputFile& file : files) file.close();
        for (OutputFile& file : files) file.commit();
    }

private:
    std::span<const float> read_distances() {
        const std::span<const float> depths = for_samples_->read_depth();
        const scene::Lens& lens = playback_.shot().camera().lens;
        distances_.resize(depths.size());
        std::ranges::transform(depths, distances_.begin(), [&](float depth) {
            return depth > 0 ? static_cast<float>(lens.distance_at(depth)) : 0;
        });
        return distances_;
    }

    const CaptureOptions& options_;
    Playback& playback_;
    std::list<render::Renderer> renderers_;
    render::Renderer* for_colour_ = nullptr;
    render::Renderer* for_samples_ = nullptr;
    std::vector<uint32_t> shape_;
    std::vector<float> distances_;
};

}  // namespace

ExitStatus run(const CaptureOptions& options) {
    check_outputs(options);
    Playback playback(options.play, Habit::still);
    Capture capture(options, playback);

    const FrameRange frames = playback.shot().frames();
    Progress progress("capturing frames");
    for (uint32_t frame = frames.first; frame < frames.end; ++frame) {
        capture.write_frame(frame);
        progress.update(frame + 1 - frames.first, frames.count());
    }
    return ExitStatus::done;
}

}  // namespace cullis::app
