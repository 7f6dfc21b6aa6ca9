#pragma once

#include <string>

#include "options.hpp"

namespace cullis::app {

/// The options, quoted for a shell, with which `capture` draws the same picture of the same scene. Numbers lose
/// nothing.
std::string option_text(const PlayOptions& options);

}  // namespace cullis::app
