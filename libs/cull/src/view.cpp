#include "cullis/cull/view.hpp"

#include "view_state.hpp"

namespace cullis::cull {

View::View(std::unique_ptr<State> state) : state_(std::move(state)) {}
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

const ViewLimits& View::limits() const {
    return state_->limits;
}

Error View::set_index_memory(const Memory& memory) {
    if (state_->config.output != Output::packed_indices) return Error::wrong_output;
    if (!is_usable(memory) || memory.size < bytes_per_packed_triangle) return Error::bad_memory;
    state_->next_index_memory = memory;
    return Error::ok;
}

void View::reset() {
    state_->numbering.reset();
    state_->last_phase.reset();
}

Memory View::result() const {
    return state_->part(state_->layout.result);
}

Memory View::list() const {
    return state_->part(state_->layout.list);
}

Memory View::kept_instances() const {
    return state_->part(state_->layout.kept_instances);
}

Memory View::owners() const {
    return state_->part(state_->layout.owners);
}

PyramidLevel View::pyramid_level(uint32_t level) const {
    if (!state_->config.tests_occlusion() || !state_->last_phase) return {};
    const VkExtent2D image = state_->camera.pixels().extent;
    level = std::min(level, pyramid_level_count(image) - 1);
    const VkExtent2D extent = pyramid_level_extent(image, level);
    const ViewLayout::Part texels{state_->layout.pyramid.offset + sizeof(uint32_t) * pyramid_level_start(image, level),
                                  sizeof(uint32_t) * extent.width * extent.height};
    return {state_->part(texels), extent, 2U << level};
}

}  // namespace cullis::cull
