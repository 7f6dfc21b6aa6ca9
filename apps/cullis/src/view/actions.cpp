#include "view/actions.hpp"

#include <filesystem>
#include <format>
#include <glm/geometric.hpp>

#include "image_files.hpp"
#include "view/option_text.hpp"

namespace cullis::app {
namespace {

void frame_all(Stage& stage, Notice& /*notice*/) {
    stage.document().director.steer().frame(stage.document().shown_bounds(), stage.size().aspect());
}

void frame_selection(Stage& stage, Notice& /*notice*/) {
    stage.document().director.steer().frame(stage.document().bounds_of_interest(), stage.size().aspect());
}

template <Navigator::Side Side>
void look_from(Stage& stage, Notice& /*notice*/) {
    stage.document().director.steer().look_from(Side, stage.document().bounds_of_interest(), stage.size().aspect());
}

void toggle_orthographic(Stage& stage, Notice& /*notice*/) {
    Navigator& navigator = stage.document().director.steer();
    if (const std::optional<glm::dvec3> point = stage.probe_surroundings()) navigator.focus_on(*point);
    navigator.toggle_orthographic();
}

void ride_next_camera(Stage& stage, Notice& notice) {
    Director& director = stage.document().director;
    const auto count = static_cast<uint32_t>(stage.document().scene.cameras.size());
    if (count == 0) {
        notice.tell("the scene has no cameras");
        return;
    }
    director.ride((director.ridden_camera().value_or(count - 1) + 1) % count);
}

template <int Step>
void step_frame(Stage& stage, Notice& /*notice*/) {
    Director& director = stage.document().director;
    const uint32_t frames = director.last_frame() + 1;
    if (director.animation()) director.go_to((director.frame() + frames + Step) % frames);
}

template <void (Director::*Change)()>
void direct(Stage& stage, Notice& /*notice*/) {
    (stage.document().director.*Change)();
}

template <void (Selection::*Change)()>
void change_selection(Stage& stage, Notice& /*notice*/) {
    (stage.document().selection.*Change)();
}

void toggle_section(Stage& stage, Notice& /*notice*/) {
    Document& document = stage.document();
    std::optional<render::Section>& section = document.options.frame.section;
    section = section ? std::nullopt : std::optional(section_across(document, document.director.up()));
}

template <const Choice& Chosen>
void choose_next(Stage& stage, Notice& notice) {
    const size_t next = (Chosen.get(stage.document().options) + 1) % Chosen.values.size();
    stage.choose(Chosen, next);
    notice.tell(std::format("--{} {}", Chosen.name, Chosen.values[next]));
}

void copy_options(Stage& stage, Notice& notice) {
    const Document& document = stage.document();
    PlayOptions options = document.options;
    options.shot = document.director.describe();
    const bool is_whole = document.selection.describe(options);
    const std::string text = option_text(options);
    ImGui::SetClipboardText(text.c_str());
    print_line(text);
    flush_output();
    notice.tell(is_whole ? "copied the view's options"
                         : "copied the view's options, but not what is hidden, which has no names of its own");
}

void save_screenshot(Stage& stage, Notice& notice) {
    const std::string png = encode_png(stage.size(), stage.photograph());
    for (uint32_t number = 1;; ++number) {
        const std::filesystem::path path = std::format("cullis-{}.png", number);
        if (std::error_code ignored; exists(symlink_status(path, ignored))) continue;
        OutputFile file(path);
        file.write(png);
        if (!file.commit_if_new()) continue;
        notice.tell(std::format("saved {}", absolute(path).string()));
        return;
    }
}

constexpr auto camera_list = std::to_array<Action>({
    {ImGuiKey_Home, "Frame all", frame_all},
    {ImGuiKey_F, "Frame selection", frame_selection},
    {ImGuiKey_1, "Top", look_from<Navigator::Side::top>},
    {ImGuiKey_2, "Front", look_from<Navigator::Side::front>},
    {ImGuiKey_3, "Side", look_from<Navigator::Side::right>},
    {ImGuiKey_O, "Orthographic", toggle_orthographic},
    {ImGuiKey_C, "Scene's camera", ride_next_camera},
});
constexpr auto time_list = std::to_array<Action>({
    {ImGuiKey_Space, "Play", direct<&Director::toggle_playing>},
    {ImGuiKey_LeftArrow, "-1", step_frame<-1>},
    {ImGuiKey_RightArrow, "+1", step_frame<1>},
});
constexpr auto selection_list = std::to_array<Action>({
    {ImGuiKey_U, "Up a level", change_selection<&Selection::widen>},
    {ImGuiKey_Escape, "Deselect", change_selection<&Selection::clear>},
    {ImGuiKey_H, "Hide", change_selection<&Selection::hide>},
    {ImGuiKey_I, "Isolate", change_selection<&Selection::isolate>},
    {ImGuiKey_R, "Show all", change_selection<&Selection::show_all>},
    {ImGuiKey_G, "Glass", choose_next<blended_choice>},
    {ImGuiKey_X, "Section", toggle_section},
});
constexpr auto culling_list = std::to_array<Action>({
    {ImGuiKey_Z, "Freeze culling", direct<&Director::toggle_frozen>},
    {ImGuiKey_M, "Next mode", choose_next<show_choice>},
});
constexpr auto output_list = std::to_array<Action>({
    {ImGuiKey_P, "Screenshot", save_screenshot},
    {ImGuiKey_K, "Copy options", copy_options},
});

}  // namespace

const std::span<const Action> camera_actions = camera_list;
const std::span<const Action> time_actions = time_list;
const std::span<const Action> selection_actions = selection_list;
const std::span<const Action> culling_actions = culling_list;
const std::span<const Action> output_actions = output_list;

void run_pressed_actions(Stage& stage, Notice& notice) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || io.KeyCtrl || io.KeyAlt || io.KeySuper) return;
    // Output comes last, to show what keys of the same frame did.
    for (const auto actions : {camera_actions, time_actions, selection_actions, culling_actions, output_actions}) {
        for (const Action& action : actions) {
            const bool repeats = action.key == ImGuiKey_LeftArrow || action.key == ImGuiKey_RightArrow;
            if (ImGui::IsKeyPressed(action.key, repeats)) action.run(stage, notice);
        }
    }
}

render::Section section_across(const Document& document, const glm::dvec3& normal) {
    const glm::dvec3 unit = glm::normalize(normal);
    const scene::WorldBox bounds = document.bounds_of_interest();
    return {unit, glm::dot(unit, (bounds.empty() ? document.director.bounds() : bounds).centre())};
}

}  // namespace cullis::app
