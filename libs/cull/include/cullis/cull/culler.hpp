#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "cullis/cull/error.hpp"
#include "cullis/cull/layout.h"
#include "cullis/cull/view.hpp"

namespace cullis::cull {

/// How much is culled. No level changes the image.
enum class Level {
    off,        ///< Every instance is listed.
    frustum,    ///< Instances whose bounds are outside the view are left out.
    instances,  ///< So are those hidden behind what phase one drew.
};

/// A class of materials that the host draws together.
struct Bin {
    /// Whether the host draws it into depth. If not, it skips phase one and is listed once, in phase two.
    bool occludes = true;
};

inline constexpr std::array<Bin, 1> one_bin{};

/// Sets the device features that the culler needs, and leaves the others as they are.
void require_features(VkPhysicalDeviceVulkan12Features& vulkan12, VkPhysicalDeviceVulkan13Features& vulkan13);

struct CullerInfo {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    /// The features that `device` was made with.
    VkPhysicalDeviceVulkan12Features enabled_vulkan12{};
    VkPhysicalDeviceVulkan13Features enabled_vulkan13{};

    Level level = Level::instances;
    std::span<const Bin> bins = one_bin;
    /// The rasteriser snaps vertices to this many fractional bits of a pixel. 0 means the device's own figure.
    uint32_t sub_pixel_bits = 0;
};

/// The host's arrays in GPU memory, as layout.h declares them. Every index in them must be in range, and they must
/// not change between a frame's two phases.
struct Scene {
    VkDeviceAddress instances = 0;
    VkDeviceAddress meshes = 0;
    VkDeviceAddress meshlets = 0;
    /// A 32-bit bin for each material. Not read if there is one bin.
    VkDeviceAddress material_bins = 0;
    uint32_t slot_count = 0;
    /// Any number that changes whenever a slot's mesh, or a mesh's meshlet count, does.
    uint64_t revision = 0;
};

struct Camera {
    std::array<double, 3> position{};
    /// Columns, from world space with `position` as origin to Vulkan's clip space. Depth is reversed: nearer is
    /// greater.
    mat4 clip_from_relative{};

    /// Whether the position is within `max_coordinate` and the matrix is finite.
    bool valid() const;
};

/// The depth that phase one's records left, as 32-bit floats in a buffer: `ViewLimits::extent` pixels, with row 0 at
/// clip-space y = -1, and 0 where nothing was drawn. Strides count floats.
struct DepthBuffer {
    VkDeviceAddress address = 0;
    uint32_t samples = 1;
    uint32_t sample_stride = 1;
    uint32_t pixel_stride = 1;
    uint32_t row_stride = 0;
};

/// A query to write a timestamp to, unless the pool is null. The host resets it.
struct Timestamp {
    VkQueryPool pool = VK_NULL_HANDLE;
    uint32_t query = 0;
};

class Pipelines;

/// Two-phase occlusion culling. The culler only records commands: it never submits, waits or allocates GPU memory.
///
/// A frame is: record phase one; draw its records into depth; record phase two; draw its records. Both calls go
/// outside any render pass, begin and end with a global memory barrier, so that the host needs none of its own, and
/// leave the compute pipeline and push constants changed. Different views may be recorded on different threads.
class Culler {
public:
    static Result<Culler> create(const CullerInfo& info);

    Culler(Culler&& other) noexcept;
    Culler& operator=(Culler&& other) noexcept;
    /// Commands that it recorded must have finished.
    ~Culler();

    /// How many bytes a view needs.
    Result<VkDeviceSize> memory_size(const ViewLimits& limits) const;

    /// The memory may hold anything, and must be left to the view for as long as the view is used.
    Result<View> make_view(const ViewLimits& limits, const Memory& memory) const;

    /// Lists the meshlets of the instances that are in view and were visible in the view's last frame.
    Error record_phase_one(VkCommandBuffer commands, View& view, const Scene& scene, const Camera& camera) const;

    /// Builds the depth pyramid, tests every instance in view against it, lists the visible meshlets that phase one
    /// did not, and remembers what is visible. `depth` is not read below `Level::instances`.
    Error record_phase_two(VkCommandBuffer commands, View& view, const DepthBuffer& depth,
                           const Timestamp& after_pyramid = {}) const;

private:
    Culler(std::unique_ptr<Pipelines> pipelines, const CullerInfo& info, uint32_t sub_pixel_bits);

    std::unique_ptr<Pipelines> pipelines_;
    Level level_;
    uint32_t bin_count_;
    uint32_t sub_pixel_bits_;
};

}  // namespace cullis::cull
