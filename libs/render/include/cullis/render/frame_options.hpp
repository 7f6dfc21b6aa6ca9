#pragma once

#include <cstdint>
#include <optional>

#include "cullis/scene/camera.hpp"

namespace cullis::render {

inline constexpr double max_exposure_stops = 32;

/// A plane that cuts the scene. What it cuts away is in no image and hides nothing, and the cut is outlined in colour.
struct Section {
    /// The side that this points to is cut away. Of any length but 0.
    glm::dvec3 normal{0, 1, 0};
    /// How far from the origin the plane is, along the normal.
    double offset = 0;
};

/// What colour shows.
enum class Show : uint32_t {
    lit,
    /// Green where phase one drew, and orange where phase two did.
    phase,
    /// These three give each a colour of its own.
    instance,
    meshlet,
    triangle,
    /// A level of the depth pyramid, in colours that cycle with distance. Black hides nothing.
    pyramid,
    /// As `lit`, with the boxes of the instances that are in view and were culled.
    culled,
    /// How many lights each pixel tries: black for none, and then from blue for one to red for 32 or more.
    light_count,
};

struct FrameOptions {
    /// What to make besides depth.
    bool colour = true;
    bool ids = false;
    /// Where the sky is. The sun and the environment light turn with it.
    glm::dvec3 up{0, 1, 0};
    /// Each stop doubles all light. At most `max_exposure_stops` either way.
    double exposure_stops = 0;
    std::optional<Section> section;

    Show show = Show::lit;
    /// For Show::pyramid. A level past the last shows the last.
    uint32_t pyramid_level = 2;
    /// Culls for this camera, with the same image size, and draws what it kept, and its frustum, from the frame's own.
    std::optional<scene::Camera> frozen_camera;
};

}  // namespace cullis::render
