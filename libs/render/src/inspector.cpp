#include "inspector.hpp"

#include <utility>

#include "spirv.hpp"

namespace cullis::render {

static_assert(std::to_underlying(Show::phase) == show_phase && std::to_underlying(Show::instance) == show_instance &&
              std::to_underlying(Show::meshlet) == show_meshlet &&
              std::to_underlying(Show::triangle) == show_triangle && std::to_underlying(Show::pyramid) == show_pyramid);

void Inspector::prepare(const FrameOptions& options, Size size, uint32_t samples, Raster raster, Frame& frame) {
    const Show show = options.colour ? options.show : Show::lit;
    Inspection& inspection = frame.inspection;
    size_ = size;
    tints_ = needs_ids(show) || show == Show::pyramid;
    draws_boxes_ = show == Show::culled;
    draws_frustum_ = options.colour && options.frozen_camera && show != Show::pyramid;
    draws_section_ = options.colour && inspection.plane != vec4{} && show != Show::pyramid;
    marks_drawn_ = draws_boxes_ || show == Show::phase;
    exports_surfaces_ = needs_ids(show);
    exports_depths_ = show == Show::triangle || (draws_boxes_ && options.frozen_camera);

    inspection.show = std::to_underlying(show);
    inspection.is_frozen = options.frozen_camera.has_value();
    inspection.lacks_triangles = raster == Raster::hardware;
    const auto words = [&](gpu::Buffer& buffer, VkDeviceSize count, const char* label) {
        return with_room(scene_.device, buffer, count * sizeof(uint32_t), label);
    };
    if (exports_depths_) inspection.depths = words(depths_, size.pixels() * samples, "depths to show");
    if (exports_surfaces_) inspection.surfaces = words(surfaces_, size.pixels() * samples, "surfaces to show");
    if (marks_drawn_) inspection.drawn = words(drawn_, scene_.placed_meshlets() + scene_.slots.size() + 1, "phases");
}

bool Inspector::record(VkCommandBuffer commands, Rasteriser& rasteriser) const {
    const auto run = [&](bool is_wanted, const char* label, Passes::Code code, VkExtent2D workgroups) {
        if (!is_wanted) return;
        gpu::barrier(commands);
        rasteriser.passes.compute(label, code).dispatch(commands, workgroups);
    };
    if (exports_depths_ || exports_surfaces_) gpu::barrier(commands);
    if (exports_depths_) rasteriser.record_export(commands, {depths_.address(), export_depth});
    if (exports_surfaces_) rasteriser.record_export(commands, {surfaces_.address(), export_surface});
    if (marks_drawn_) vkCmdFillBuffer(commands, drawn_.handle(), 0, VK_WHOLE_SIZE, 0);

    const VkExtent2D by_meshlet = striding_workgroups(scene_.placed_meshlets());
    constexpr uint64_t box_edges = 12;
    run(marks_drawn_, "mark_drawn", spirv::mark_drawn, {by_meshlet.width, 2 * bin_count});
    run(tints_, "tint", spirv::tint, pixel_workgroups(size_));
    run(draws_boxes_, "culled_boxes", spirv::draw_culled_boxes, striding_workgroups(box_edges * scene_.slots.size()));
    run(draws_section_, "section", spirv::draw_section, by_meshlet);
    run(draws_frustum_, "frustum", spirv::draw_frustum, {1, 1});
    return tints_ || draws_boxes_ || draws_section_ || draws_frustum_;
}

}  // namespace cullis::render
