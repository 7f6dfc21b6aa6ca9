#pragma once

#include "rasteriser.hpp"

namespace cullis::render {

/// A frame's images in memory that the CPU reads. Each is copied at most once a frame.
class ImageCopies {
public:
    explicit ImageCopies(gpu::Device& device) : device_(&device) {}

    /// For a new frame. What was read stays as it is until it is copied again.
    void outdate();
    /// Copies those that are wanted and out of date, in one submission.
    void start(const Images& wanted, const gpu::Buffer& colour_image, Rasteriser& rasteriser, size_t sample_count);

    /// Waits for a copy that was started.
    template <typename Element>
    std::span<const Element> wait_for(bool Images::* image) const {
        const Copy& copy = *std::ranges::find(copies_, image, &Copy::image);
        device_->wait(copy.ticket);
        return {reinterpret_cast<const Element*>(copy.buffer.bytes().data()), copy.buffer.size() / sizeof(Element)};
    }

private:
    struct Copy {
        bool Images::* image;
        /// What the rasteriser exports for it, unless it is colour.
        std::optional<uint32_t> exported{};
        gpu::Buffer buffer{};
        /// 0 while it is out of date.
        gpu::Ticket ticket = 0;
    };

    gpu::Device* device_;
    std::array<Copy, 4> copies_{{{&Images::colour},
                                 {&Images::depth, export_depth},
                                 {&Images::ids, export_slot},
                                 {&Images::surfaces, export_surface}}};
};

}  // namespace cullis::render
