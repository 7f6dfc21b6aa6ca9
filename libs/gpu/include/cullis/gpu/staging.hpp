#pragma once

#include <span>
#include <vector>

#include "cullis/gpu/buffer.hpp"

namespace cullis::gpu {

/// Memory that the CPU fills for the submission being recorded. It is used again once that has finished, so a steady
/// flow of uploads allocates nothing and never waits.
class Staging {
public:
    struct Part {
        std::span<std::byte> bytes;
        VkBuffer buffer;
        VkDeviceSize offset;
        VkDeviceAddress address;  ///< A multiple of 16.
    };

    explicit Staging(Device& device) : device_(&device) {}

    Part take(VkDeviceSize size);

    /// Gives all the memory back, as after a large upload that will not be repeated.
    void release() { chunks_.clear(); }

private:
    struct Chunk {
        Buffer buffer;
        VkDeviceSize used = 0;
        Ticket ticket = 0;
    };

    Chunk& chunk_with_room(VkDeviceSize size);

    Device* device_;
    std::vector<Chunk> chunks_;
};

}  // namespace cullis::gpu
