#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>

#include "cullis/cull/error.hpp"
#include "cullis/cull/layout.h"

namespace cullis::cull {

/// Copies a 4×4 matrix of 16 floats in GLSL's order, column after column.
mat4 columns_of(const float* matrix);
/// The first three rows of such a matrix.
mat3x4 rows_of(const float* matrix);

/// How a view is drawn. Most of it repeats the host's own pipeline state.
struct Camera {
    /// The projection times the view matrix, to Vulkan's clip space. Any projection will do: perspective or
    /// orthographic, with or without a far plane, off-centre, jittered, and with y either way.
    mat4 clip_from_world{};
    /// The one that the host draws with. It may be any rectangle of the image, and have a negative height. Devices
    /// round one that is not of whole pixels, so the scissor must then be within `pixels()`.
    VkViewport viewport{};
    /// LESS or LESS_OR_EQUAL for standard depth; GREATER or GREATER_OR_EQUAL for reversed depth.
    VkCompareOp depth_compare = VK_COMPARE_OP_NEVER;
    /// The pipelines' depthClampEnable, with which the near and far planes cull nothing.
    bool depth_clamp = false;
    /// Only what shares a bit of its own mask with this is drawn.
    uint32_t view_mask = all_views;

    /// For a section plane. The host promises to discard every sample where the dot product of this and
    /// (x/w, y/w, z/w, 1) is above 0. From Level::instances up, what lies wholly there counts as hidden.
    vec4 cut_away{};

    /// The samples a pixel, if they are at Vulkan's standard positions and only triangles that cover one are drawn.
    /// With 1 or 4, Level::full drops what falls between them. 0 promises nothing.
    uint32_t samples = 0;
    /// Which way the front of a triangle turns. Only the filter of packed triangles reads it.
    VkFrontFace front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;

    /// Only for positions that floats cannot hold: `clip_from_world` takes positions measured from here, which is best
    /// the eye. The host's vertex shader must then use KeptInstance::relative_from_mesh.
    std::array<double, 3> origin{};

    /// What phase one would find wrong with it, apart from a viewport too large for the view.
    Error check() const;
    /// The whole pixels that the viewport touches. `check` must pass.
    VkRect2D pixels() const;
};

}  // namespace cullis::cull
