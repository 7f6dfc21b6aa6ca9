#pragma once

#include <string>

#include "world.hpp"

namespace cullis::testing {

/// Describes a sample of the Renderer's last frame that has depth but not the id of an instance that is shown, or an id
/// but no depth. Empty if there is none.
std::string find_stray_id(const World& world, render::Renderer& renderer);

struct Verdict {
    /// Samples through which Embree clearly sees an opaque instance, and those of them that hold its id.
    uint64_t clear_samples = 0;
    uint64_t agreeing_samples = 0;
    /// The first that holds neither that instance nor something at least as near.
    std::string fault;
};

/// Judges the Renderer's last frame, which made ids and had no section, by rays through some of its samples.
Verdict judge_by_rays(const World& world, const scene::Camera& camera, render::Renderer& renderer);

}  // namespace cullis::testing
