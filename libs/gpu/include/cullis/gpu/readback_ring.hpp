#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cullis/gpu/buffer.hpp"

namespace cullis::gpu {

/// Brings a few bytes of each frame back to the CPU without ever waiting. When entries are not taken in time, the
/// oldest are lost.
class ReadbackRing {
public:
    struct Entry {
        uint32_t index;
        std::span<const std::byte> bytes;  ///< Valid until the next `push`.
    };

    /// There must be more entries than frames in flight.
    ReadbackRing(Device& device, uint32_t entries, VkDeviceSize entry_size, const char* label);

    /// The entry that the next `push` fills, for keeping other facts of a frame beside it.
    uint32_t next_index() const { return index_of(pushed_); }

    /// Records a copy into the next entry, as part of the submission being recorded.
    void push(VkCommandBuffer commands, VkBuffer source, VkDeviceSize offset);

    /// The oldest entry not yet taken, if it has arrived.
    std::optional<Entry> pop();

private:
    uint32_t index_of(uint64_t count) const { return static_cast<uint32_t>(count % tickets_.size()); }

    Device* device_;
    VkDeviceSize entry_size_;
    Buffer buffer_;
    std::vector<Ticket> tickets_;
    uint64_t pushed_ = 0;
    uint64_t popped_ = 0;
};

}  // namespace cullis::gpu
