#include "view/panel.hpp"

#include <cstdio>
#include <glm/geometric.hpp>

#include "view/stats_view.hpp"

namespace cullis::app {
namespace {

// Lengths are in heights of the font.
constexpr float panel_width = 29;
constexpr float margin = 0.5F;
constexpr float label_width = 8;
constexpr float progress_width = 24;

constexpr double slider_stops = 8;
/// A pyramid over the widest image has no more.
constexpr uint32_t last_pyramid_level = 13;

float em(float count) {
    return count * ImGui::GetFontSize();
}

/// Text from a file goes through here or `name_over_item`, where neither % nor ## means anything.
void draw_text(std::string_view text) {
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(printable(text).c_str());
    ImGui::PopTextWrapPos();
}

void name_over_item(std::string_view name, ImVec2 at) {
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), printable(name).c_str());
}

/// A small window that takes no input. `anchor` is a share of both the window's size and its own.
bool begin_overlay(const char* name, ImVec2 anchor) {
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const auto place = [](float share, float side) { return em(margin) + share * (side - 2 * em(margin)); };
    ImGui::SetNextWindowPos({place(anchor.x, room.x), place(anchor.y, room.y)}, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize({em(progress_width), 0});
    return ImGui::Begin(
        name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
}

void draw_tab(const char* title, const auto& draw_contents) {
    if (!ImGui::BeginTabItem(title)) return;
    draw_contents();
    ImGui::EndTabItem();
}

class Panel {
public:
    explicit Panel(Stage& stage) : stage_(stage), document_(stage.document()), director_(document_.director) {}

    Request draw(bool& draws_when_idle) {
        if (director_.animation()) draw_timeline();
        if (ImGui::BeginTabBar("tabs")) {
            draw_tab("Culling", [&] {
                draw_culling();
                draw_frame_stats(draws_when_idle);
            });
            draw_tab("Scene", [&] {
                draw_selection();
                if (!document_.scene.animations.empty()) draw_animations();
            });
            draw_tab("Camera", [&] {
                draw_camera();
                if (!document_.scene.cameras.empty()) draw_scene_cameras();
            });
            ImGui::EndTabBar();
        }
        return std::move(request_);
    }

private:
    void draw_buttons(std::span<const Action> actions) {
        const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
        const ImGuiStyle& style = ImGui::GetStyle();
        for (const Action& action : actions) {
            std::array<char, 64> label{};
            std::snprintf(label.data(), label.size(), "%s (%s)", action.label, ImGui::GetKeyName(action.key));
            const float width = ImGui::CalcTextSize(label.data()).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
            if (&action != actions.data() && ImGui::GetItemRectMax().x + width <= right) ImGui::SameLine();
            if (ImGui::Button(label.data())) request_ = action.run;
        }
    }

    void draw_choice(const Choice& choice) {
        auto index = static_cast<int>(choice.get(document_.options));
        const auto name_of = [](void* values, int i) { return static_cast<const std::string_view*>(values)[i].data(); };
        auto* values = const_cast<std::string_view*>(choice.values.data());
        if (ImGui::Combo(choice.name, &index, name_of, values, static_cast<int>(choice.values.size()))) {
            request_ = [&choice, index](Stage& stage, Notice&) { stage.choose(choice, index); };
        }
        ImGui::SetItemTooltip("%s", choice.help);
    }

    void draw_culling() {
        for (const Choice& choice : choices) draw_choice(choice);
        render::FrameOptions& frame = document_.options.frame;
        if (frame.show == render::Show::pyramid) draw_slider("level", frame.pyramid_level, 0U, last_pyramid_level);
        draw_buttons(culling_actions);
        if (director_.frozen_camera()) ImGui::TextUnformatted("Frozen: fly around to see what was kept.");
    }

    void draw_frame_stats(bool& draws_when_idle) {
        if (stage_.history().size() == 0) return;
        ImGui::Separator();
        draw_times(stage_.history());
        draw_counts(document_, stage_.history().at_age(0));
        ImGui::Checkbox("Keep drawing when nothing changes", &draws_when_idle);
    }

    void draw_timeline() {
        if (uint32_t frame = director_.frame(); draw_slider("frame", frame, 0U, director_.last_frame())) {
            director_.go_to(frame);
        }
        draw_buttons(time_actions);
    }

    void draw_animations() {
        const std::vector<scene::Animation>& animations = document_.scene.animations;
        ImGui::SeparatorText("Animations");
        if (ImGui::Selectable("none", !director_.animation())) request_animation(std::nullopt);
        for (uint32_t index = 0; index < animations.size(); ++index) {
            if (named_row(index, animations[index].name, director_.animation() == &animations[index])) {
                request_animation(index);
            }
        }
    }

    void request_animation(std::optional<uint32_t> index) {
        request_ = [index](Stage& stage, Notice&) { stage.choose_animation(index); };
    }

    void draw_selection() {
        const Selection& selection = document_.selection;
        if (selection.path().empty()) {
            ImGui::TextUnformatted("Click on something to select it.");
        } else {
            draw_text(selection.path());
        }
        ImGui::TextDisabled("Instances: %s selected, %s hidden", grouped(selection.instances().size()).c_str(),
                            grouped(selection.hidden_count()).c_str());
        draw_buttons(selection_actions);
        if (std::optional<render::Section>& plane = document_.options.frame.section) draw_section(*plane);
    }

    void draw_section(render::Section& plane) {
        constexpr std::array axes{"x", "y", "z"};
        for (int axis = 0; axis < 3; ++axis) {
            glm::dvec3 normal(0);
            normal[axis] = 1;
            if (ImGui::RadioButton(axes[axis], glm::abs(glm::normalize(plane.normal)) == normal)) {
                plane = section_across(document_, normal);
            }
            ImGui::SameLine();
        }
        if (ImGui::Button("Flip")) plane = {-plane.normal, -plane.offset};

        const glm::dvec3 normal = glm::normalize(plane.normal);
        const double middle = glm::dot(normal, director_.bounds().centre());
        const double reach = glm::dot(glm::abs(normal), director_.bounds().half_extent());
        const double min = middle - reach;
        const double max = middle + reach;
        // It may be typed past its ends, after a Ctrl-click.
        ImGui::SliderScalar("offset", ImGuiDataType_Double, &plane.offset, &min, &max, "%.9g",
                            ImGuiSliderFlags_NoRoundToFormat);
        if (!std::isfinite(plane.offset)) plane.offset = middle;
    }

    void draw_camera() {
        draw_buttons(camera_actions);
        draw_slider("exposure", document_.options.frame.exposure_stops, -slider_stops, slider_stops);
        draw_buttons(output_actions);
        ImGui::PushTextWrapPos();
        ImGui::TextDisabled(
            "Click to pick. Drag to orbit; with Shift or the middle button, to pan; with the right button, to look. "
            "The wheel zooms. W A S D Q E fly. Tab hides this panel.");
        ImGui::PopTextWrapPos();
    }

    void draw_scene_cameras() {
        const std::vector<scene::SceneCamera>& cameras = document_.scene.cameras;
        ImGui::SeparatorText("The scene's cameras");
        for (uint32_t index = 0; index < cameras.size(); ++index) {
            if (named_row(index, cameras[index].name, director_.ridden_camera() == index)) {
                request_ = [index](Stage& stage, Notice&) { stage.document().director.ride(index); };
            }
        }
    }

    /// A row of a list, with an item's index and name. Gives whether it was clicked.
    static bool named_row(uint32_t index, const std::string& name, bool is_chosen) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const bool is_clicked = ImGui::Selectable(std::to_string(index).c_str(), is_chosen);
        name_over_item(name, {at.x + em(2), at.y});
        return is_clicked;
    }

    template <typename Number>
    static bool draw_slider(const char* label, Number& value, Number min, Number max) {
        constexpr bool is_whole = std::is_same_v<Number, uint32_t>;
        return ImGui::SliderScalar(label, is_whole ? ImGuiDataType_U32 : ImGuiDataType_Double, &value, &min, &max,
                                   is_whole ? "%u" : "%.1f", ImGuiSliderFlags_AlwaysClamp);
    }

    Stage& stage_;
    Document& document_;
    Director& director_;
    Request request_;
};

}  // namespace

Request draw_panel(Stage& stage, bool& draws_when_idle) {
    const float tallest = std::max(ImGui::GetIO().DisplaySize.y - 2 * em(margin), em(2));
    ImGui::SetNextWindowPos({em(margin), em(margin)});
    ImGui::SetNextWindowSizeConstraints({em(panel_width), 0}, {em(panel_width), tallest});
    Request request;
    if (ImGui::Begin("Cullis", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoNav)) {
        ImGui::PushItemWidth(-em(label_width));
        request = Panel(stage).draw(draws_when_idle);
        ImGui::PopItemWidth();
    }
    ImGui::End();
    return request;
}

void draw_progress(const Loading& loading) {
    if (begin_overlay("progress", {0.5F, 0.5F})) {
        draw_text(loading.name());
        // A negative share that changes with time is a bar with no end.
        const bool is_reading = loading.progress() == 0;
        ImGui::ProgressBar(is_reading ? -static_cast<float>(ImGui::GetTime()) : loading.progress(), {-1, 0},
                           is_reading ? "reading" : nullptr);
    }
    ImGui::End();
}

void draw_invitation() {
    if (begin_overlay("invitation", {0.5F, 0.5F})) ImGui::TextUnformatted("Drop a .gltf or .glb file on this window.");
    ImGui::End();
}

void draw_notice(const Notice& notice) {
    if (notice.text().empty()) return;
    if (begin_overlay("notice", {1, 1})) draw_text(notice.text());
    ImGui::End();
}

}  // namespace cullis::app
