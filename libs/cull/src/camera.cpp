#include "cullis/cull/camera.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "cullis/cull/anchor.hpp"
#include "cullis/cull/view.hpp"

namespace cullis::cull {
namespace {

bool is_usable(const mat4& matrix) {
    const auto is_finite = [](const vec4& column) {
        return std::ranges::all_of(column, [](float value) { return std::isfinite(value); });
    };
    return matrix != mat4{} && std::ranges::all_of(matrix, is_finite);
}

/// Whether two ends differ and both lie from 0 to `limit`.
bool spans(float from, float to, float limit) {
    return from != to && from >= 0 && from <= limit && to >= 0 && to <= limit;
}

bool is_usable(const VkViewport& viewport) {
    return viewport.width > 0 && spans(viewport.x, viewport.x + viewport.width, max_extent) &&
           spans(viewport.y, viewport.y + viewport.height, max_extent) &&
           spans(viewport.minDepth, viewport.maxDepth, 1);
}

}  // namespace

mat4 columns_of(const float* matrix) {
    mat4 columns;
    std::memcpy(columns.data(), matrix, sizeof(columns));
    return columns;
}

mat3x4 rows_of(const float* matrix) {
    mat3x4 rows;
    for (size_t row = 0; row < 3; ++row) rows[row] = {matrix[row], matrix[4 + row], matrix[8 + row], matrix[12 + row]};
    return rows;
}

Error Camera::check() const {
    constexpr std::array orders{VK_COMPARE_OP_LESS, VK_COMPARE_OP_LESS_OR_EQUAL, VK_COMPARE_OP_GREATER,
                                VK_COMPARE_OP_GREATER_OR_EQUAL};
    if (!is_usable(clip_from_world) || !anchored(origin)) return Error::bad_camera;
    if (!is_usable(viewport)) return Error::bad_viewport;
    return std::ranges::find(orders, depth_compare) == orders.end() ? Error::bad_depth_compare : Error::ok;
}

VkRect2D Camera::pixels() const {
    const float left = std::floor(viewport.x);
    const float top = std::floor(std::min(viewport.y, viewport.y + viewport.height));
    const float right = std::ceil(viewport.x + viewport.width);
    const float bottom = std::ceil(std::max(viewport.y, viewport.y + viewport.height));
    return {{static_cast<int32_t>(left), static_cast<int32_t>(top)},
            {static_cast<uint32_t>(right - left), static_cast<uint32_t>(bottom - top)}};
}

}  // namespace cullis::cull
