#include "cullis/gpu/staging.hpp"

#include <algorithm>

namespace cullis::gpu {
namespace {

constexpr VkDeviceSize alignment = 16;
constexpr VkDeviceSize min_chunk_size = VkDeviceSize{1} << 20;
/// A frame's few changes cross the bus as the CPU writes them, so the GPU need not wait for it. The window of its
/// memory that the CPU can write may be small, which leaves out large uploads.
constexpr VkDeviceSize max_shared_size = VkDeviceSize{2} << 20;

}  // namespace

Staging::Part Staging::take(VkDeviceSize size) {
    const VkDeviceSize padded = (size + alignment - 1) / alignment * alignment;
    Chunk& chunk = chunk_with_room(padded);
    const VkDeviceSize offset = chunk.used;
    chunk.used += padded;
    chunk.ticket = device_->next_ticket();
    return {chunk.buffer.bytes().subspan(offset, size), chunk.buffer.handle(), offset, chunk.buffer.address() + offset};
}

Staging::Chunk& Staging::chunk_with_room(VkDeviceSize size) {
    for (Chunk& chunk : chunks_) {
        // Waiting out the frames in flight, even if the GPU is ahead, makes the number of chunks independent of timing.
        const bool is_old = chunk.ticket + frames_in_flight <= device_->next_ticket();
        if (is_old && device_->finished(chunk.ticket)) chunk.used = 0;
        const bool available = chunk.used == 0 || chunk.ticket == device_->next_ticket();
        if (available && chunk.buffer.size() - chunk.used >= size) return chunk;
    }
    // Every idle chunk is too small. Dropping them keeps uploads that grow from hoarding memory.
    std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.used == 0; });
    const VkDeviceSize with_headroom = std::min(size + size / 8, std::max(size, device_->physical().max_buffer_bytes));
    const Placement placement = size <= max_shared_size ? Placement::shared : Placement::upload;
    return chunks_.emplace_back(Buffer(*device_, std::max(with_headroom, min_chunk_size), placement, "uploads"));
}

}  // namespace cullis::gpu
