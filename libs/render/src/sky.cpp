#include "sky.hpp"

#include <cmath>
#include <format>
#include <glm/geometric.hpp>

#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

constexpr float built_in_sun_irradiance = 2.1F;

/// High and off every axis, so that each side of a box gets its own shade.
glm::dvec3 to_built_in_sun(const glm::dvec3& up) {
    const glm::dvec3 any_side = std::abs(up.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 front = glm::normalize(glm::cross(any_side, up));
    return glm::normalize(0.3 * glm::cross(up, front) + 0.72 * up + 0.62 * front);
}

}  // namespace

void describe_sky(const FrameOptions& options, const LightPool& lights, Frame& frame) {
    if (!std::isnormal(glm::length(options.up)))
        throw Error(Error::Kind::input, "the direction of up is zero or not finite");
    if (!(std::abs(options.exposure_stops) <= max_exposure_stops)) {
        throw Error(Error::Kind::input, std::format("exposure is at most {} stops either way", max_exposure_stops));
    }
    const glm::dvec3 up = glm::normalize(options.up);
    const std::optional<Light> sun = lights.sun();
    const glm::dvec3 to_sun =
        sun ? -glm::dvec3(sun->direction[0], sun->direction[1], sun->direction[2]) : to_built_in_sun(up);
    frame.up = to_gpu(up);
    frame.to_sun = to_gpu(to_sun);
    frame.sunward = to_gpu(to_sun - up * glm::dot(to_sun, up));
    frame.sun_irradiance = sun ? sun->intensity : to_gpu(glm::vec3(built_in_sun_irradiance * lights.daylight));
    frame.daylight = lights.daylight;
    frame.exposure = static_cast<float>(std::exp2(options.exposure_stops));
}

}  // namespace cullis::render
