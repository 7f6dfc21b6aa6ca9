#include "view/steering.hpp"

#include <imgui.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace cullis::app {
namespace {

/// For a drag over the window's height.
constexpr double orbit_rad = std::numbers::pi;
constexpr double look_rad = std::numbers::pi / 2;
constexpr double zoom_per_notch = 0.8;
/// A zoom or a flight that starts after this long a rest first finds out how far away things are.
constexpr double pause_s = 0.5;
/// In distances to the focus a second.
constexpr double flying_speed = 0.5;
constexpr double hurry = 4;
constexpr double max_speed_factor = 100;
/// Of the font's height. A hand that clicks moves less than this.
constexpr double click_slack = 0.3;

glm::dvec2 pointer() {
    return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
}

glm::dvec2 window_size() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

/// The middle of the pixel that the pointer is on.
glm::dvec2 place_of(const glm::dvec2& point) {
    return (point + 0.5) / window_size() * 2.0 - 1.0;
}

double held(ImGuiKey positive, ImGuiKey negative) {
    return (ImGui::IsKeyDown(positive) ? 1 : 0) - (ImGui::IsKeyDown(negative) ? 1 : 0);
}

/// One slow frame is no rest.
bool has_rested(std::optional<double> since_s) {
    if (!since_s) return true;
    const double rest_s = ImGui::GetTime() - *since_s;
    return rest_s > pause_s && rest_s > 1.5 * ImGui::GetIO().DeltaTime;
}

void click(Selection& selection, const std::optional<Hit>& hit) {
    if (hit) {
        selection.pick(hit->instance);
    } else {
        selection.clear();
    }
}

}  // namespace

bool Steering::update(Stage& stage, double elapsed_s) {
    const ImGuiIO& io = ImGui::GetIO();
    Document& document = stage.document();
    if (!drag_ && !io.WantCaptureMouse && ImGui::IsMousePosValid()) {
        begin_drag(stage);
        if (io.MouseWheel != 0) zoom(stage, io.MouseWheel);
    } else if (drag_) {
        if (ImGui::IsMousePosValid()) continue_drag(stage, *drag_);
        speed_factor_ = std::clamp(speed_factor_ * std::pow(zoom_per_notch, -io.MouseWheel), 1 / max_speed_factor,
                                   max_speed_factor);
        if (!ImGui::IsMouseDown(drag_->button)) {
            if (!drag_->pivot && drag_->button == ImGuiMouseButton_Left) click(document.selection, drag_->hit);
            drag_.reset();
        }
    }
    return fly(stage, elapsed_s);
}

void Steering::begin_drag(Stage& stage) {
    for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right}) {
        if (!ImGui::IsMouseClicked(button)) continue;
        drag_ = Drag{
            .button = button,
            .pans = button == ImGuiMouseButton_Middle || (button == ImGuiMouseButton_Left && ImGui::GetIO().KeyShift),
            .hit = button == ImGuiMouseButton_Right ? std::nullopt : stage.probe(place_of(pointer())),
            .start = pointer(),
            .last = pointer(),
        };
    }
}

void Steering::continue_drag(Stage& stage, Drag& drag) {
    if (!drag.pivot && glm::distance(pointer(), drag.start) < click_slack * ImGui::GetFontSize()) return;
    Director& director = stage.document().director;
    Navigator& navigator = director.steer();
    if (!drag.pivot) {
        drag.pivot = drag.hit ? drag.hit->point : navigator.sightline().target;
        navigator.focus_on(*drag.pivot);
    }

    const glm::dvec2 shift = (pointer() - drag.last) * glm::dvec2(1, -1) / window_size().y;
    drag.last = pointer();
    // Turning an orthographic view about its distant eye would lose the scene at once.
    const bool looks =
        drag.button == ImGuiMouseButton_Right && director.camera().lens.kind == scene::Lens::Kind::perspective;
    if (drag.pans) {
        navigator.pan(shift);
    } else if (looks) {
        navigator.orbit(navigator.sightline().eye, shift * look_rad);
    } else {
        navigator.orbit(*drag.pivot, shift * orbit_rad);
    }
}

void Steering::zoom(Stage& stage, double notches) {
    Navigator& navigator = stage.document().director.steer();
    const glm::dvec2 place = place_of(pointer());
    if (!zoom_ || zoom_->pointer != pointer() || has_rested(zoom_->last_turn_s)) {
        if (const std::optional<Hit> hit = stage.probe(place)) navigator.focus_on(hit->point);
    }
    navigator.zoom(navigator.point_at(place, stage.size().aspect()), std::pow(zoom_per_notch, notches));
    zoom_ = Zoom{pointer(), ImGui::GetTime()};
}

bool Steering::fly(Stage& stage, double elapsed_s) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::dvec3 direction(held(ImGuiKey_D, ImGuiKey_A), held(ImGuiKey_E, ImGuiKey_Q),
                               held(ImGuiKey_W, ImGuiKey_S));
    if (direction == glm::dvec3(0) || io.WantTextInput || io.KeyCtrl) return false;

    Navigator& navigator = stage.document().director.steer();
    if (has_rested(last_flown_s_)) {
        if (const std::optional<glm::dvec3> point = stage.probe_surroundings()) navigator.focus_on(*point);
    }
    last_flown_s_ = ImGui::GetTime();
    navigator.fly(glm::normalize(direction) * flying_speed * speed_factor_ * (io.KeyShift ? hurry : 1) * elapsed_s);
    return true;
}

}  // namespace cullis::app
