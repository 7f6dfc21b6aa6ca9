// `view`, as the program cullis-view runs it.
#include <filesystem>
#include <format>

#include "commands.hpp"
#include "cullis/error.hpp"
#include "scene_source.hpp"
#include "view/panel.hpp"
#include "view/screen.hpp"
#include "view/steering.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {
namespace {

/// Frames drawn after the last change: enough for widgets to settle, and for its stats to arrive.
constexpr uint32_t settling_frames = gpu::frames_in_flight + 1;
/// A longer frame was a stall, which should not throw the camera across the scene.
constexpr double longest_step_s = 0.25;
/// The progress bar is drawn this seldom, to leave the cores to the loading.
constexpr std::chrono::milliseconds progress_interval{50};

/// What carries over to a dropped file: how things are drawn, and nothing that speaks of the old scene.
PlayOptions for_dropped_file(const PlayOptions& old, const std::string& path) {
    PlayOptions options{.scene = path, .shot = {.up = old.shot.up}, .renderer = old.renderer, .frame = old.frame};
    options.frame.section.reset();
    return options;
}

class Viewer {
public:
    explicit Viewer(const PlayOptions& options)
        : options_(options),
          window_(options.renderer.size),
          loading_(options.scene.empty() ? nullptr : std::make_unique<Loading>(options)),
          screen_(window_, options.device),
          // On the CPU, idle frames would take every core.
          draws_when_idle_(is_on_gpu()) {}

    void run() {
        while (!window_.is_closing()) {
            Window::poll_events();
            if (window_.take_damage() || Screen::has_input() || notice_.expire()) frames_due_ = settling_frames;
            if (const render::Size size = window_.size(); frames_due_ > 0 && size.pixels() > 0) {
                --frames_due_;
                draw_frame(size);
            } else {
                Window::wait_for_events();
                since_frame_ = {};
            }
        }
    }

private:
    void draw_frame(render::Size size) {
        const double elapsed_s = std::exchange(since_frame_, {}).elapsed_ms() / 1000;
        follow_loading();
        screen_.begin_frame();
        if (stage_) {
            stage_->resize(size);
            take_input(std::min(elapsed_s, longest_step_s));
            stage_->draw(elapsed_s);
        }
        if (loading_) draw_progress(*loading_);
        if (!loading_ && !stage_) draw_invitation();
        draw_notice(notice_);
        screen_.end_frame(size, stage_ ? &stage_->colour_buffer() : nullptr);
        if (stage_) update_title(stage_->document());
        if (loading_ || (stage_ && (draws_when_idle_ || stage_->document().director.is_playing()))) stay_awake();
    }

    void take_input(double elapsed_s) {
        if (ImGui::IsKeyPressed(ImGuiKey_Tab, false) && !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyAlt) {
            shows_panel_ = !shows_panel_;
        }
        const Request request = shows_panel_ ? draw_panel(*stage_, draws_when_idle_) : nullptr;
        telling_failure([&] {
            if (steering_.update(*stage_, elapsed_s) || ImGui::IsAnyItemActive()) stay_awake();
            if (request) request(*stage_, notice_);
            run_pressed_actions(*stage_, notice_);
        });
    }

    void follow_loading() {
        if (const std::optional<std::string> path = window_.take_dropped_file()) {
            loading_.reset();
            loading_ =
                std::make_unique<Loading>(for_dropped_file(stage_ ? stage_->document().options : options_, *path));
            was_dropped_ = true;
        }
        if (!loading_ || !loading_->finishes_within(progress_interval)) return;
        const std::unique_ptr<Loading> finished = std::move(loading_);
        // A bad scene on the command line is bad input, as it is to every command.
        if (was_dropped_) {
            telling_failure([&] { open(finished->take()); });
        } else {
            open(finished->take());
        }
    }

    void open(std::unique_ptr<Document> document) {
        if (!stage_ && !options_.device.shadows) {
            document->options.renderer.switches.shadows = is_on_gpu() && screen_.device().physical().traces_rays;
        }
        stage_ = std::make_unique<Stage>(screen_.device(), std::move(document));
        steering_ = {};
        file_name_ = std::filesystem::path(stage_->document().options.scene).filename();
        titled_.reset();
        say_warnings(stage_->document().scene);
        if (!was_dropped_) say_if_on_cpu(screen_.device().physical(), options_.device);
        since_frame_ = {};
    }

    void update_title(const Document& document) {
        const std::pair state(document.selection.node(), document.director.frozen_camera().has_value());
        if (std::exchange(titled_, state) == state) return;
        const std::string& path = document.selection.path();
        window_.set_title(printable(std::format("{}{}{}{} - Cullis", file_name_, path.empty() ? "" : ": ", path,
                                                state.second ? " (frozen)" : "")));
    }

    /// What fails here leaves the viewer as it was. Only the failure of the device ends the program.
    void telling_failure(const auto& work) {
        try {
            work();
        } catch (const std::exception& error) {
            if (screen_.device().has_failed()) throw;
            notice_.tell(error.what());
        }
    }

    bool is_on_gpu() { return screen_.device().physical().kind != gpu::PhysicalDevice::Kind::cpu; }
    void stay_awake() { frames_due_ = settling_frames; }

    const PlayOptions& options_;
    Window window_;
    std::unique_ptr<Loading> loading_;
    Screen screen_;
    std::unique_ptr<Stage> stage_;
    Steering steering_;
    Notice notice_;
    Stopwatch since_frame_;
    std::string file_name_;
    /// The selected node, and whether culling was frozen, when the title was last set.
    std::optional<std::pair<uint32_t, bool>> titled_;
    uint32_t frames_due_ = 0;
    bool draws_when_idle_;
    bool shows_panel_ = true;
    bool was_dropped_ = false;
};

}  // namespace

ExitStatus run(const ViewOptions& options) {
    render::validate_image(options.play.renderer.size, options.play.renderer.samples);
    Viewer(options.play).run();
    return ExitStatus::done;
}

}  // namespace cullis::app
