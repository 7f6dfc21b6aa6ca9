#pragma once

#include <span>

#include "cullis/gpu/device.hpp"

namespace cullis::gpu {

/// GPU timestamps for several frames in flight. A frame has a row of marks, and its intervals lie between them.
class Timer {
public:
    static constexpr uint32_t max_marks = 32;

    Timer(Device& device, uint32_t rows, uint32_t marks_per_row);

    /// Forgets a row's marks, and sets its first.
    void start(VkCommandBuffer commands, uint32_t row) const;
    /// Sets a mark for when all earlier commands have finished.
    void mark(VkCommandBuffer commands, uint32_t row, uint32_t mark) const;

    /// For code that writes a mark's timestamp itself.
    VkQueryPool pool() const { return pool_.get(); }
    uint32_t query(uint32_t row, uint32_t mark) const { return row * marks_per_row_ + mark; }

    /// The time from each of a row's first marks to the next. A submission that has finished must have set them.
    void read(uint32_t row, std::span<double> intervals_ms) const;

private:
    const Device* device_;
    uint32_t marks_per_row_;
    Owned<VkQueryPool> pool_;
};

}  // namespace cullis::gpu
