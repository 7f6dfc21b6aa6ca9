#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

/// The rate of the frames in which the built-in scenes' animations are counted.
inline constexpr double frames_per_second = 60;

std::vector<std::string_view> built_in_names();

struct BuiltInOptions {
    /// Adds 10,000 birds over a town. Other scenes refuse it.
    bool crowd = false;
};

/// Generates the built-in scene of that name, if there is one. It is the same on every run.
std::optional<Scene> make_built_in(std::string_view name, const BuiltInOptions& options = {});

}  // namespace cullis::scene
