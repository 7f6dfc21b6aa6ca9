#pragma once

#include <optional>
#include <variant>

#include "options.hpp"

namespace cullis::app {

using Command = std::variant<CaptureOptions, BenchOptions, CheckOptions, ViewOptions, InfoOptions>;

/// Gives nothing if it printed help or the version instead. Throws an input error on bad usage.
std::optional<Command> parse_command_line(int argc, const char* const* argv);

}  // namespace cullis::app
