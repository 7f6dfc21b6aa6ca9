#pragma once

#include <vector>

#include "cullis/gpu/buffer.hpp"

namespace cullis::gpu {

// What a structure is built from. Making one reads only the counts and the flags.

struct Triangles {
    /// Three floats at the start of each.
    VkDeviceAddress vertices = 0;
    uint32_t vertex_stride = 0;
    uint32_t vertex_count = 0;
    /// Three 32-bit words a triangle.
    VkDeviceAddress indices = 0;
    uint32_t count = 0;
    bool can_refit = false;
};

struct Instances {
    /// Of an array of VkAccelerationStructureInstanceKHR.
    VkDeviceAddress address = 0;
    uint32_t count = 0;
    bool can_refit = false;
};

/// Like a Buffer, it may be dropped at any time.
class AccelerationStructure {
public:
    AccelerationStructure() = default;
    AccelerationStructure(Device& device, const Triangles& triangles);
    /// It has room for that many instances, or fewer.
    AccelerationStructure(Device& device, const Instances& instances);

    /// 0 for one that was default-made.
    VkDeviceAddress address() const { return address_; }

private:
    friend class StructureBuilder;
    struct Source;
    struct Retire {
        Device* device;

        void operator()(VkAccelerationStructureKHR structure) const { device->retire(structure); }
    };

    AccelerationStructure(Device& device, const Source& source);

    Buffer memory_;
    std::unique_ptr<VkAccelerationStructureKHR_T, Retire> structure_;
    VkDeviceAddress address_ = 0;
    VkDeviceSize build_scratch_bytes_ = 0;
    VkDeviceSize refit_scratch_bytes_ = 0;
};

/// Records the building of structures, many in one command. What they are built from needs a barrier first.
class StructureBuilder {
public:
    explicit StructureBuilder(Device& device) : device_(&device) {}

    /// A refit keeps the tree of an earlier build, and moves its vertices or its instances.
    void add(VkCommandBuffer commands, const AccelerationStructure& target, const Triangles& triangles, bool refits);
    void add(VkCommandBuffer commands, const AccelerationStructure& target, const Instances& instances, bool refits);
    /// Records what is left of those added, and a barrier.
    void finish(VkCommandBuffer commands);

private:
    void add(VkCommandBuffer commands, const AccelerationStructure& target, const AccelerationStructure::Source& source,
             bool refits);
    void clear();

    Device* device_;
    Buffer scratch_;
    /// The scratch addresses of these count from 0 until they are recorded.
    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> builds_;
    std::vector<VkAccelerationStructureGeometryKHR> geometries_;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges_;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> range_pointers_;
    VkDeviceSize scratch_bytes_ = 0;
};

}  // namespace cullis::gpu
