#include "viewpoint.hpp"

#include <cmath>
#include <format>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "cullis/cull/anchor.hpp"
#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

/// The rays through the image, as ImageVectors are, but in doubles.
struct Rays {
    glm::dmat3 origin{0};
    glm::dmat3 direction{0};

    glm::dvec3 point(double x, double y, double distance) const {
        return (origin + direction * distance) * glm::dvec3(1, x, y);
    }
};

Rays rays_of(const scene::Camera& camera, const glm::dmat4& clip_from_view, const glm::dvec3& relative_eye) {
    const glm::dvec3 forward = -camera.world_from_view[2];
    const glm::dvec3 across = camera.world_from_view[0] / clip_from_view[0][0];
    const glm::dvec3 down = camera.world_from_view[1] / clip_from_view[1][1];
    const glm::dvec3 zero(0);
    if (camera.lens.kind == scene::Lens::Kind::perspective) {
        const glm::dvec3 off_centre = across * clip_from_view[2][0] + down * clip_from_view[2][1];
        return {{relative_eye, zero, zero}, {forward + off_centre, across, down}};
    }
    const glm::dvec3 off_centre = across * clip_from_view[3][0] + down * clip_from_view[3][1];
    return {{relative_eye - off_centre, across, down}, {forward, zero, zero}};
}

ImageVector image_vector(const glm::dmat3& columns) {
    return {to_gpu(columns[0]), to_gpu(columns[1]), to_gpu(columns[2])};
}

void describe_section(const Section& section, const glm::dvec3& origin, const glm::dmat4& clip_from_relative,
                      Frame& frame) {
    const glm::dvec3 normal = glm::normalize(section.normal);
    const glm::dvec4 plane(normal, glm::dot(normal, origin) - section.offset);
    glm::dvec4 in_clip = plane * glm::inverse(clip_from_relative);
    if (!std::isfinite(glm::length(in_clip))) {
        throw Error(Error::Kind::input, "the section's plane is not finite, or its normal is zero");
    }
    // A surface in the plane itself is kept, and does not speckle, where depth is good to a few dozen roundings.
    constexpr double tolerance = 4e-6;
    in_clip.w -= tolerance * (std::abs(in_clip.x) + std::abs(in_clip.y) + std::abs(in_clip.w));
    frame.cut_away = to_gpu(glm::normalize(in_clip));

    frame.section = to_gpu(plane);
}

void describe_frustum(const scene::Camera& frozen, const glm::dvec3& eye, double aspect, Inspection& inspection) {
    const Rays rays = rays_of(frozen, frozen.lens.clip_from_view(aspect), glm::dvec3(0));
    // The second rectangle is as far along as makes it a handy size on the screen.
    const std::array distances{frozen.lens.near, 2 * frozen.lens.near + 0.2 * glm::distance(eye, frozen.eye)};
    for (uint32_t corner = 0; corner < 8; ++corner) {
        inspection.frustum_corners[corner] =
            to_gpu(rays.point(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, distances[corner / 4]));
    }
}

}  // namespace

cull::Camera describe_viewpoint(const scene::Camera& camera, const FrameOptions& options, Size size, Frame& frame) {
    camera.lens.validate();
    const glm::dmat4 clip_from_view = camera.lens.clip_from_view(size.aspect());
    const glm::dvec3 origin = options.frozen_camera.value_or(camera).eye;
    const glm::dmat4 clip_from_relative =
        glm::translate(clip_from_view * glm::dmat4(glm::transpose(camera.world_from_view)), origin - camera.eye);
    cull::Camera culled{
        .clip_from_world = to_gpu(clip_from_relative),
        .viewport = viewport_of(size),
        .depth_compare = VK_COMPARE_OP_GREATER,
        .origin = {origin.x, origin.y, origin.z},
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
    const cull::Anchored anchored = cull::anchored(culled.origin).value_or(cull::Anchored{});
    frame.origin_anchor = anchored.anchor;
    frame.origin_offset = anchored.offset;
    const Rays rays = rays_of(camera, clip_from_view, camera.eye - origin);
    frame.ray_origin = image_vector(rays.origin);
    frame.ray_direction = image_vector(rays.direction);
    frame.forward = to_gpu(-camera.world_from_view[2]);
    frame.distance_from_depth =
        to_gpu(glm::dvec4(-clip_from_view[3][2], clip_from_view[3][3], -clip_from_view[2][2], clip_from_view[2][3]));

    if (options.section) describe_section(*options.section, origin, clip_from_relative, frame);
    culled.cut_away = frame.cut_away;
    if (options.frozen_camera) describe_frustum(*options.frozen_camera, camera.eye, size.aspect(), frame.inspection);
    return culled;
}

}  // namespace cullis::render
