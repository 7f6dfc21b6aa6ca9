#include "viewpoint.hpp"

#include <cmath>
#include <format>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "cullis/cull/anchor.hpp"
#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

void describe_rays(const scene::Camera& camera, const glm::dmat4& clip_from_view, Frame& frame) {
    const vec3 forward = to_gpu(-camera.world_from_view[2]);
    const vec3 across = to_gpu(camera.world_from_view[0] / clip_from_view[0][0]);
    const vec3 down = to_gpu(camera.world_from_view[1] / clip_from_view[1][1]);
    if (camera.lens.kind == scene::Lens::Kind::perspective) {
        frame.ray_origin = {};
        frame.ray_direction = {forward, across, down};
    } else {
        frame.ray_origin = {{}, across, down};
        frame.ray_direction = {forward, {}, {}};
    }
}

/// The sun is high and off every axis, so that each side of a box gets its own shade.
void describe_lights(const glm::dvec3& sky, Frame& frame) {
    if (!std::isnormal(glm::length(sky))) throw Error(Error::Kind::input, "the direction of up is zero or not finite");
    const glm::dvec3 up = glm::normalize(sky);
    const glm::dvec3 any_side = std::abs(up.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 front = glm::normalize(glm::cross(any_side, up));
    const glm::dvec3 right = glm::cross(up, front);
    frame.up = to_gpu(up);
    const glm::dvec3 to_sun = glm::normalize(0.3 * right + 0.72 * up + 0.62 * front);
    frame.to_sun = to_gpu(to_sun);
    frame.sunward = to_gpu(to_sun - up * glm::dot(to_sun, up));
}

}  // namespace

cull::Camera describe_viewpoint(const scene::Camera& camera, const FrameOptions& options, Size size, Frame& frame) {
    camera.lens.validate();
    const glm::dmat4 clip_from_view = camera.lens.clip_from_view(size.aspect());
    const cull::Camera culled{
        .clip_from_world = to_gpu(clip_from_view * glm::dmat4(glm::transpose(camera.world_from_view))),
        .viewport = viewport_of(size),
        .depth_compare = VK_COMPARE_OP_GREATER,
        .origin = {camera.eye.x, camera.eye.y, camera.eye.z},
    };
    // The culler would refuse it too, but only once the frame is half recorded.
    if (culled.check() != cull::Error::ok) {
        throw Error(Error::Kind::input,
                    std::format("the camera is not finite, or is past the limit of {:g} units", cull::max_coordinate));
    }
    constexpr float half_a_pixel = 1U << (sub_pixel_bits - 1);
    frame.clip_from_relative = culled.clip_from_world;
    frame.extent = {size.width, size.height};
    frame.viewport_scale = {culled.viewport.width * half_a_pixel, culled.viewport.height * half_a_pixel};
    frame.inverse_viewport_scale = {1 / frame.viewport_scale[0], 1 / frame.viewport_scale[1]};
    frame.guard_band = {2 * guard_band_pixels / culled.viewport.width, 2 * guard_band_pixels / culled.viewport.height};
    describe_rays(camera, clip_from_view, frame);
    describe_lights(options.up, frame);
    if (!(std::abs(options.exposure_stops) <= max_exposure_stops)) {
        throw Error(Error::Kind::input, std::format("exposure is at most {} stops either way", max_exposure_stops));
    }
    frame.exposure = static_cast<float>(std::exp2(options.exposure_stops));
    return culled;
}

}  // namespace cullis::render
