#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "cullis/cull/camera.hpp"
#include "cullis/cull/depth.hpp"
#include "cullis/cull/error.hpp"
#include "cullis/cull/layout.h"
#include "cullis/cull/view.hpp"

namespace cullis::cull {

/// How much is culled. No level changes the image.
enum class Level {
    /// Everything in the camera's view mask is listed.
    off,
    /// What has its bounds outside the view is left out.
    frustum,
    /// So is what is hidden behind phase one's draws, by four texels of the depth pyramid.
    instances,
    /// The same with more texels, and for each meshlet; and what covers no sample, down to packed triangles. After a
    /// cut, phase one draws what is large on the screen, so that phase two has something to test against.
    full,
};

/// The form of the result. Every form is split into bins, and but for `unordered_records` each bin is in slot order.
enum class Output {
    /// An indirect draw for each Object, for an engine that keeps its own vertex and index buffers.
    draws,
    /// A Record for each meshlet, for mesh shaders.
    records,
    /// The same, sooner, in an order that differs from run to run: for a rasteriser whose result no order can change.
    /// The barrier after a phase covers only shaders' storage accesses and transfers' reads.
    unordered_records,
    /// Records, and one indirect draw a bin of packed indices into them. Mirrored instances have two corners swapped.
    packed_indices,
};

enum class Phase : uint32_t { one, two };

/// What the host draws together, with one pipeline, index buffer and set of descriptors.
struct Bin {
    /// Whether the host draws it into depth. If not, it skips phase one and is listed once, in phase two.
    bool occludes = true;
    /// Whether the host's pipeline culls back faces, which lets the filter of packed triangles drop them.
    bool culls_back_faces = false;
};

inline constexpr std::array<Bin, 1> one_bin{};

/// The device features that a form of output needs, among others that the host may have set.
struct Features {
    VkPhysicalDeviceFeatures vulkan10{};
    VkPhysicalDeviceVulkan12Features vulkan12{};
    VkPhysicalDeviceVulkan13Features vulkan13{};
};

/// Sets the features that the culler needs, and leaves the other fields as they are.
void require_features(Output output, VkPhysicalDeviceFeatures& vulkan10, VkPhysicalDeviceVulkan12Features& vulkan12,
                      VkPhysicalDeviceVulkan13Features& vulkan13);

/// The Vulkan name of the first feature that the culler needs and `features` lacks; or null.
const char* missing_feature(Output output, const Features& features);

struct CullerInfo {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    /// The features that `device` was made with.
    Features enabled{};

    Output output = Output::draws;
    Level level = Level::full;
    std::span<const Bin> bins = one_bin;
    /// The rasteriser snaps vertices to this many fractional bits of a pixel. 0 means the device's own figure.
    uint32_t sub_pixel_bits = 0;
    /// Optional. Every pipeline is compiled through it, within `Culler::create`.
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
};

/// The host's arrays in GPU memory, as layout.h declares them. Each is at most 4 GiB, every index in them must be in
/// range, and they must not change between a frame's two phases.
struct Scene {
    /// An Object for each slot with Output::draws, which needs nothing below `block_revisions`; otherwise an Instance.
    VkDeviceAddress slots = 0;
    uint32_t slot_count = 0;
    /// Optional, for millions of slots in which neighbours lie near each other: a word for each `slots_per_block`
    /// slots, which changes whenever one of those slots, or its mesh's bounds, does. Blocks out of view are then not
    /// read.
    VkDeviceAddress block_revisions = 0;

    VkDeviceAddress meshes = 0;
    VkDeviceAddress meshlets = 0;
    /// A 32-bit bin for each material. Not read if there is one bin.
    VkDeviceAddress material_bins = 0;
    /// Any number that changes whenever a slot's mesh, or a mesh's meshlet count, does.
    uint64_t revision = 0;

    /// For Output::packed_indices: a word for each of the meshlets' triangles.
    VkDeviceAddress triangles = 0;
    /// Three floats at the start of each of the meshlets' vertices, which are `vertex_stride` bytes apart. If they are
    /// given, Level::full leaves out packed triangles that are off the screen, face away or cover no sample.
    VkDeviceAddress positions = 0;
    uint32_t vertex_stride = 3 * sizeof(float);
};

/// A query to write a timestamp to, unless the pool is null. The host resets it.
struct Timestamp {
    VkQueryPool pool = VK_NULL_HANDLE;
    uint32_t query = 0;
};

class Pipelines;

/// Two-phase occlusion culling. The culler only records commands: it never submits, waits, allocates GPU memory or
/// changes an image's layout.
///
/// A frame is: record phase one; draw its output into depth; record phase two; draw its output. Both calls go outside
/// any render pass, begin and end with a global memory barrier, so that the host needs none of its own for buffers,
/// and leave the compute pipeline, its descriptor set 0 and the push constants changed. Different views may be
/// recorded on different threads.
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
    Result<DepthImage> make_depth_image(const DepthImageInfo& info) const;

    /// Lists what is in view and was visible in the view's last frame.
    Error record_phase_one(VkCommandBuffer commands, View& view, const Scene& scene, const Camera& camera) const;

    /// Builds the depth pyramid, tests all that is in view against it, lists what is visible and was not in phase one,
    /// and remembers what is visible. Below Level::instances the depth is not read.
    Error record_phase_two(VkCommandBuffer commands, View& view, const DepthImage& depth,
                           const Timestamp& after_pyramid = {}) const;
    Error record_phase_two(VkCommandBuffer commands, View& view, const DepthBuffer& depth,
                           const Timestamp& after_pyramid = {}) const;

    /// Records one indirect call that draws a bin's share of a phase, inside the host's render pass and with its state.
    /// For Output::packed_indices it binds the index memory first. A phase can be drawn any number of times.
    Error record_draw(VkCommandBuffer commands, const View& view, Phase phase, uint32_t bin) const;

private:
    explicit Culler(std::unique_ptr<Pipelines> pipelines);

    std::unique_ptr<Pipelines> pipelines_;
};

}  // namespace cullis::cull
