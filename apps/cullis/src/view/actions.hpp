// What a key or a button of the panel does. The keyboard and the panel both follow these lists.
#pragma once

#include <imgui.h>

#include <span>

#include "view/notice.hpp"
#include "view/stage.hpp"

namespace cullis::app {

struct Action {
    ImGuiKey key;
    const char* label;
    void (*run)(Stage&, Notice&);
};

extern const std::span<const Action> camera_actions;
extern const std::span<const Action> time_actions;
extern const std::span<const Action> selection_actions;
extern const std::span<const Action> culling_actions;
extern const std::span<const Action> output_actions;

void run_pressed_actions(Stage& stage, Notice& notice);

/// Through the middle of what is selected, or else of what is shown.
render::Section section_across(const Document& document, const glm::dvec3& normal);

}  // namespace cullis::app
