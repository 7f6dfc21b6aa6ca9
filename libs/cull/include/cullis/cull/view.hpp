#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <memory>

#include "cullis/cull/error.hpp"
#include "cullis/cull/layout.h"

namespace cullis::cull {

inline constexpr uint32_t max_extent = 32768;

/// Packed indices take 12 bytes a triangle, and memory for more triangles than this goes unused.
inline constexpr uint32_t max_packed_triangles = 1U << 28;
inline constexpr VkDeviceSize bytes_per_packed_triangle = 3 * sizeof(uint32_t);

/// What a view has room for.
struct ViewLimits {
    /// The most pixels that its viewport touches.
    VkExtent2D extent{};
    uint32_t slots = 0;
    /// The sum, over all slots, of the meshlet counts of their meshes; meshlets past it overflow. Not for
    /// Output::draws.
    uint32_t placed_meshlets = 0;
    /// For each bin, the most draws a phase, or records a frame; the rest overflow. 0 is room for everything. Draws are
    /// also held to the device's maxDrawIndirectCount, which may be as low as 65,535.
    std::array<uint32_t, max_bins> bin_capacities{};
};

/// Part of a host's buffer.
struct Memory {
    VkBuffer buffer = VK_NULL_HANDLE;
    /// A multiple of 4.
    VkDeviceSize offset = 0;
    VkDeviceSize size = 0;
    /// The address of the byte at `offset`: a multiple of 16.
    VkDeviceAddress address = 0;
};

/// The usages that a view's buffer needs, for the culler and for a host that copies its result out. Index memory needs
/// INDEX_BUFFER as well.
inline constexpr VkBufferUsageFlags buffer_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
    VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

/// A word a texel, row after row: the bits of the farthest depth there, flipped if depth is not reversed. Below
/// Level::instances there is no pyramid, and no texel.
struct PyramidLevel {
    Memory texels;
    VkExtent2D extent{};
    /// A texel's side.
    uint32_t pixels = 0;
};

/// One camera's history and output, in memory that the host owns. `Culler::make_view` makes it. For other limits,
/// make another: it starts without history, which costs one slower frame and changes no image.
///
/// A view serves any number of frames in flight on one queue. Each command buffer that it is recorded into must be
/// submitted, in the order of recording, or else be followed by `reset`. The output holds until the view's next phase
/// one.
class View {
public:
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    const ViewLimits& limits() const;

    /// Says where Output::packed_indices go, from the next phase one on. History stays.
    Error set_index_memory(const Memory& memory);

    /// Forgets all that recorded commands were to leave in the view's memory, history included. Call it on dropping a
    /// command buffer that the view was recorded into; any recorded after that one must be dropped too. Frames already
    /// submitted may still be running. The index memory stays, and the next call for the view is a phase one.
    void reset();

    /// One FrameResult: the counts, and each bin's range of `list()`.
    Memory result() const;
    /// An array of Draw for Output::draws, and otherwise of Record.
    Memory list() const;
    /// A KeptInstance for each slot.
    Memory kept_instances() const;
    /// A word for each placed meshlet's number, which decode.glsl's `slot_of` reads.
    Memory owners() const;
    /// A level of the last frame's depth pyramid, to look at. One past the last gives the last.
    PyramidLevel pyramid_level(uint32_t level) const;

    struct State;

private:
    friend class Culler;

    explicit View(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace cullis::cull
