#pragma once

#include <optional>

#include "cullis/cull/culler.hpp"
#include "passes.h"
#include "view_layout.hpp"

namespace cullis::cull {

constexpr bool is_address(VkDeviceAddress address, VkDeviceSize alignment) {
    return address != 0 && address % alignment == 0;
}

constexpr bool is_usable(const Memory& memory) {
    return memory.buffer != VK_NULL_HANDLE && memory.offset % 4 == 0 && is_address(memory.address, 16);
}

struct View::State {
    /// What the numbers of the placed meshlets were computed from.
    struct Numbering {
        uint64_t revision;
        uint32_t slot_count;

        bool operator==(const Numbering&) const = default;
    };

    Memory part(const ViewLayout::Part& part) const {
        return {memory.buffer, memory.offset + part.offset, part.size, memory.address + part.offset};
    }
    VkDeviceAddress address(const ViewLayout::Part& of) const { return memory.address + of.offset; }

    const Pipelines* culler;
    Config config;
    ViewLimits limits;
    ViewLayout layout;
    Memory memory;
    Memory next_index_memory;

    // What the recorded commands leave on the GPU.
    std::optional<Numbering> numbering;
    Setup setup{};
    uint32_t stamp = 0;

    // The frame being recorded.
    Camera camera;
    Memory index_memory;
    /// Nothing before the first frame, which writes all of `setup` and clears the history; and again after a reset.
    std::optional<Phase> last_phase;
};

}  // namespace cullis::cull
