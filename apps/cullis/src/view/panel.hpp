#pragma once

#include <functional>

#include "view/actions.hpp"
#include "view/loading.hpp"

namespace cullis::app {

/// What the panel asks for that can fail, and so waits until its widgets are closed.
using Request = std::function<void(Stage&, Notice&)>;

/// Widgets for all that can be changed, and for the frames' stats. Gives what was asked for, if anything was.
Request draw_panel(Stage& stage, bool& draws_when_idle);

void draw_progress(const Loading& loading);
void draw_invitation();
void draw_notice(const Notice& notice);

}  // namespace cullis::app
