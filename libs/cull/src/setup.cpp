#include "setup.hpp"

#include <cmath>
#include <limits>

namespace cullis::cull {
namespace {

/// How far the device can move a point by rounding a viewport's start and its size to so many bits of a pixel.
float viewport_error(float start, float size, uint32_t bits) {
    const float step = std::exp2(-static_cast<float>(bits));
    return (std::fmod(start, step) == 0 ? 0 : step) + (std::fmod(size, step) == 0 ? 0 : step);
}

Screen describe_screen(const Camera& camera, const Config& config) {
    const VkViewport& viewport = camera.viewport;
    const VkRect2D pixels = camera.pixels();
    const vec2 origin{static_cast<float>(pixels.offset.x), static_cast<float>(pixels.offset.y)};
    const bool is_reversed =
        camera.depth_compare == VK_COMPARE_OP_GREATER || camera.depth_compare == VK_COMPARE_OP_GREATER_OR_EQUAL;
    Screen screen{
        .scale = {viewport.width / 2, viewport.height / 2},
        .centre = {viewport.x - origin[0] + viewport.width / 2, viewport.y - origin[1] + viewport.height / 2},
        .extent = {pixels.extent.width, pixels.extent.height},
        .depth_scale = viewport.maxDepth - viewport.minDepth,
        .depth_offset = viewport.minDepth,
        .depth_flip = is_reversed ? 0 : ~0U,
        .clamps_depth = camera.depth_clamp,
        .samples = camera.samples,
        .front_sign = camera.front_face == VK_FRONT_FACE_CLOCKWISE ? 1.0F : -1.0F,  // the image's y points down
        .cut_away = camera.cut_away,
    };
    // Snapping moves a vertex by less than a step. The viewport's transform rounds twice, for the rasteriser and for
    // the culler, on values up to the far edge.
    const float step = std::exp2(-static_cast<float>(config.sub_pixel_bits));
    const vec2 shifts{viewport_error(viewport.x, viewport.width, config.viewport_bits),
                      viewport_error(viewport.y, viewport.height, config.viewport_bits)};
    for (size_t axis = 0; axis < 2; ++axis) {
        const float far_edge = origin[axis] + static_cast<float>(screen.extent[axis]);
        screen.padding[axis] = step + shifts[axis] + 4 * std::numeric_limits<float>::epsilon() * far_edge;
        screen.frustum_sides[axis] = 1 + screen.padding[axis] / std::abs(screen.scale[axis]);
        screen.cut_away[axis] /= screen.scale[axis];
        screen.cut_away[3] -= screen.cut_away[axis] * screen.centre[axis];
    }
    return screen;
}

uint32_t words_from(const ViewLayout::Part& first, const ViewLayout::Part& last) {
    return static_cast<uint32_t>((last.end() - first.offset) / 4);
}

}  // namespace

Setup describe_setup(const View::State& view, const Scene& scene) {
    const ViewLayout& layout = view.layout;
    const VkExtent2D extent = view.camera.pixels().extent;
    const VkDeviceSize packed_triangles = view.index_memory.size / bytes_per_packed_triangle;
    Setup setup{
        .screen = describe_screen(view.camera, view.config),
        .slots = scene.slots,
        .meshes = scene.meshes,
        .meshlets = scene.meshlets,
        .material_bins = scene.material_bins,
        .triangles = scene.triangles,
        .positions = scene.positions,
        .block_revisions = scene.block_revisions,
        .vertex_stride = scene.positions != 0 ? scene.vertex_stride / 4 : 0,
        .slot_count = scene.slot_count,
        .placed_meshlet_limit = view.limits.placed_meshlets,
        .packed_triangle_limit = static_cast<uint32_t>(std::min<VkDeviceSize>(packed_triangles, max_packed_triangles)),
        .block_bounds = view.address(layout.block_bounds),
        .slot_states = view.address(layout.slot_states),
        .first_numbers = view.address(layout.first_numbers),
        .owners = view.address(layout.owners),
        .kept_instances = view.address(layout.kept_instances),
        .list = view.address(layout.list),
        .triangle_masks = view.address(layout.triangle_masks),
        .first_triangles = view.address(layout.first_triangles),
        .packed_indices = view.index_memory.address,
        .result = view.address(layout.result),
        .early_result = view.address(layout.early_result),
        .pyramid = view.address(layout.pyramid),
        .cleared = {view.address(layout.result), view.address(layout.list_groups[0])},
        .cleared_words = {words_from(layout.result, layout.index_groups[1]),
                          words_from(layout.list_groups[0], layout.index_groups[0])},
        .pyramid_level_count = pyramid_level_count(extent),
    };
    for (uint32_t level = 0; level <= setup.pyramid_level_count; ++level) {
        setup.pyramid_level_starts[level] = pyramid_level_start(extent, level);
    }
    std::ranges::copy(layout.bin_starts, setup.bin_starts);
    return setup;
}

}  // namespace cullis::cull
