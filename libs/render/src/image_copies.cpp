#include "image_copies.hpp"

#include <ranges>

namespace cullis::render {

void ImageCopies::outdate() {
    for (Copy& copy : copies_) copy.ticket = 0;
}

void ImageCopies::start(const Images& wanted, const gpu::Buffer& colour_image, Rasteriser& rasteriser,
                        size_t sample_count) {
    const auto is_due = [&](const Copy& copy) { return wanted.*copy.image && copy.ticket == 0; };
    auto due = std::views::filter(copies_, is_due);
    if (due.empty()) return;
    for (Copy& copy : due) {
        const VkDeviceSize size = copy.exported ? sample_count * sizeof(uint32_t) : colour_image.size();
        if (!copy.buffer.handle()) copy.buffer = gpu::Buffer(*device_, size, gpu::Placement::readback, "an image");
    }

    VkCommandBuffer commands = device_->begin();
    for (const Copy& copy : due) {
        if (copy.exported) {
            rasteriser.record_export(commands, {copy.buffer.address(), *copy.exported});
        } else {
            gpu::copy(commands, colour_image.handle(), 0, copy.buffer.handle(), 0, colour_image.size());
        }
    }
    const gpu::Ticket ticket = device_->submit();
    for (Copy& copy : copies_) {
        if (is_due(copy)) copy.ticket = ticket;
    }
}

}  // namespace cullis::render
