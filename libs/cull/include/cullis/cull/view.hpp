#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>

#include "cullis/cull/layout.h"

namespace cullis::cull {

inline constexpr uint32_t max_extent = 32768;

/// What a view has room for.
struct ViewLimits {
    /// The size, in pixels, of the image that the view is drawn to.
    VkExtent2D extent{};
    uint32_t slots = 0;
    /// The sum, over all slots, of the meshlet counts of their meshes. Meshlets past it overflow.
    uint32_t placed_meshlets = 0;
    /// Records a frame, of both phases. The default is one for each placed meshlet, which cannot overflow.
    uint32_t records = max_placed_meshlets;
};

/// Part of a host's buffer.
struct Memory {
    /// Made with the usages STORAGE_BUFFER, SHADER_DEVICE_ADDRESS and TRANSFER_DST.
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    VkDeviceSize size = 0;
    /// The address of the byte at `offset`: a multiple of 16.
    VkDeviceAddress address = 0;
};

/// One camera's history and output, in memory that the host owns. `Culler::make_view` makes it. For other limits,
/// make another: it starts without history, which costs one slower frame and changes no image.
///
/// A view serves any number of frames in flight on one queue. Each command buffer that it is recorded into must be
/// submitted, in the order of recording. The output holds until the view's next phase one.
class View {
public:
    const ViewLimits& limits() const { return limits_; }

    /// One FrameResult: the counts, and each bin's range of `records()`.
    Memory result() const { return part(parts_.result); }
    /// An array of Record.
    Memory records() const { return part(parts_.records); }
    /// A KeptInstance for each slot.
    Memory kept_instances() const { return part(parts_.kept_instances); }
    /// A 32-bit slot for each placed meshlet's number.
    Memory owners() const { return part(parts_.owners); }

private:
    friend class Culler;
    friend class Recorder;

    struct Part {
        VkDeviceSize offset = 0;
        VkDeviceSize size = 0;
    };

    /// How the memory is divided. The parts from `result` to `groups` are cleared each frame, and in the first frame
    /// `visibility_bits` with them.
    struct Parts {
        Parts(const ViewLimits& limits, uint32_t bins);

        uint32_t bin_count;
        Part frame, result, groups, visibility_bits;
        Part blocks, first_numbers, owners, kept_bits, kept_instances, records, pyramid;
        VkDeviceSize size = 0;
    };

    /// What the numbers of the placed meshlets were computed from.
    struct Numbering {
        uint64_t revision;
        uint32_t slot_count;

        bool operator==(const Numbering&) const = default;
    };

    View(const void* culler, const ViewLimits& limits, const Parts& parts, const Memory& memory)
        : culler_(culler), limits_(limits), parts_(parts), memory_(memory) {}

    Memory part(const Part& part) const {
        return {memory_.buffer, memory_.offset + part.offset, part.size, memory_.address + part.offset};
    }

    const void* culler_;
    ViewLimits limits_;
    Parts parts_;
    Memory memory_;
    std::optional<Numbering> numbering_;  ///< Nothing before the first frame.
    std::optional<uint32_t> slots_awaiting_phase_two_;
};

}  // namespace cullis::cull
