// The names of the files that `capture` writes.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "camera_file.hpp"
#include "options.hpp"

namespace cullis::app {

/// The pattern with the number for each `{}`, and the camera's name for each `{name}`.
std::string fill_pattern(std::string_view pattern, size_t number, std::string_view name);

/// Where the cameras used are to be written. Empty if nowhere.
std::string saved_cameras_path(const CaptureOptions& options);

/// Throws now, before any long work, if an output cannot be written, or would replace an input or another output.
/// Without `--cameras`, there are no `cameras`.
void check_outputs(const CaptureOptions& options, std::span<const ListedCamera> cameras);

}  // namespace cullis::app
