// Reads back what a view drew, for the printout. Culling needs none of this.
#pragma once

#include <cullis/cull/view.hpp>

#include "engine.hpp"

namespace cull = cullis::cull;

/// Records a copy of the view's counts, after its phase two. They are there once the frame has finished.
inline const cull::FrameResult* copy_counts(Gpu& gpu, const Frame& frame, const cull::View& view) {
    const cull::Memory result = view.result();
    const Buffer copy = gpu.make_buffer(result.size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, Access::mapped);
    const VkBufferCopy region{.srcOffset = result.offset, .size = result.size};
    vkCmdCopyBuffer(frame.commands, result.buffer, copy.handle, 1, &region);
    return static_cast<const cull::FrameResult*>(copy.data);
}

inline uint32_t objects_drawn(const cull::FrameResult& counts) {
    return counts.phases[0].instances_drawn + counts.phases[1].instances_drawn;
}
