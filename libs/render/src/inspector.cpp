#include "inspector.hpp"

#include <utility>

#include "spirv.hpp"

namespace cullis::render {

static_assert(std::to_underlying(Show::phase) == show_phase && std::to_underlying(Show::instance) == show_instance &&
              std::to_underlying(Show::meshlet) == show_meshlet &&
              std::to_underlying(Show::triangle) == show_triangle &&
              std::to_underlying(Show::pyramid) == show_pyramid &&
              std::to_underlying(Show::light_count) == show_light_count);

void Inspector::prepare(const FrameOptions& options, Size size, uint32_t samples, Frame& frame) {
    const Show show = options.colour ? options.show : Show::lit;
    Inspection& inspection = frame.inspection;
    size_ = size;
    tints_ = show != Show::lit && show != Show::culled;
    draws_boxes_ = show == Show::culled;
    draws_frustum_ = options.colour && options.frozen_camera && show != Show::pyramid;
    // The outline is drawn over everything, which is right only where rays run from what is cut into what is kept.
    draws_section_ = options.colour && frame.cut_away[2] > 0 && show != Show::pyramid;
    marks_drawn_ = draws_boxes_ || show == Show::phase;
    exports_depths_ = show == Show::light_count || (draws_boxes_ && options.frozen_camera);

    inspection.show = std::to_underlying(show);
    inspection.is_frozen = options.frozen_camera.has_value();
    const auto words = [&](gpu::Buffer& buffer, VkDeviceSize count, const char* label) {
        return with_room(scene_.device, buffer, count * sizeof(uint32_t), label);
    };
    if (exports_depths_) inspection.depths = words(depths_, size.pixels() * samples, "depths to show");
    if (marks_drawn_) inspection.drawn = words(drawn_, scene_.placed_meshlets() + scene_.slots.size() + 1, "phases");
}

bool Inspector::record(VkCommandBuffer commands, Rasteriser& rasteriser) const {
    const auto run = [&](bool is_wanted, const char* label, Passes::Code code, VkExtent2D workgroups) {
        if (!is_wanted) return;
        gpu::barrier(commands);
        rasteriser.passes.compute(label, code).dispatch(commands, workgroups);
    };
    if (exports_depths_) gpu::barrier(commands);
    if (exports_depths_) rasteriser.record_export(commands, {depths_.address(), export_depth});
    if (marks_drawn_) vkCmdFillBuffer(commands, drawn_.handle(), 0, VK_WHOLE_SIZE, 0);

    const VkExtent2D by_meshlet = striding_workgroups(scene_.placed_meshlets());
    run(marks_drawn_, "mark_drawn", spirv::mark_drawn, {by_meshlet.width, 2 * bin_count});
    run(tints_, "tint", spirv::tint, pixel_workgroups(size_));
    run(draws_boxes_, "culled_boxes", spirv::draw_culled_boxes,
        striding_workgroups(uint64_t{box_edges} * scene_.slots.size()));
    run(draws_section_, "section", spirv::draw_section, by_meshlet);
    run(draws_frustum_, "frustum", spirv::draw_frustum, {1, 1});
    return tints_ || draws_boxes_ || draws_section_ || draws_frustum_;
}

}  // namespace cullis::render
