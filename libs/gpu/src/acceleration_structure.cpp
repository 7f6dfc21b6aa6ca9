#include "cullis/gpu/acceleration_structure.hpp"

#include "cullis/gpu/commands.hpp"

namespace cullis::gpu {

struct AccelerationStructure::Source {
    explicit Source(const Triangles& triangles) : count(triangles.count) {
        build.type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
        if (triangles.can_refit) build.flags |= VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR;
        geometry.geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR;
        geometry.geometry.triangles = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData = {triangles.vertices},
            .vertexStride = triangles.vertex_stride,
            .maxVertex = triangles.vertex_count - 1,
            .indexType = VK_INDEX_TYPE_UINT32,
            .indexData = {triangles.indices},
        };
    }

    explicit Source(const Instances& instances) : count(instances.count) {
        build.type = VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR;
        if (instances.can_refit) build.flags |= VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR;
        geometry.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR;
        geometry.geometry.instances = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
            .data = {instances.address},
        };
    }

    /// It does not point to its geometry yet.
    VkAccelerationStructureBuildGeometryInfoKHR build{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
        .geometryCount = 1,
    };
    VkAccelerationStructureGeometryKHR geometry{.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR};
    uint32_t count;
};

AccelerationStructure::AccelerationStructure(Device& device, const Triangles& triangles)
    : AccelerationStructure(device, Source(triangles)) {}

AccelerationStructure::AccelerationStructure(Device& device, const Instances& instances)
    : AccelerationStructure(device, Source(instances)) {}

AccelerationStructure::AccelerationStructure(Device& device, const Source& source) {
    const RayFunctions& rays = device.rays();
    VkAccelerationStructureBuildGeometryInfoKHR build = source.build;
    build.pGeometries = &source.geometry;
    VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    rays.get_build_sizes(device.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &source.count,
                         &sizes);
    build_scratch_bytes_ = sizes.buildScratchSize;
    refit_scratch_bytes_ = sizes.updateScratchSize;

    constexpr VkDeviceSize alignment = 256;
    memory_ =
        Buffer(device, sizes.accelerationStructureSize, Placement::device, "an acceleration structure", alignment);
    const VkAccelerationStructureCreateInfoKHR create{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = memory_.handle(),
        .size = memory_.size(),
        .type = build.type,
    };
    VkAccelerationStructureDeviceAddressInfoKHR made{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR};
    check(rays.create_structure(device.handle(), &create, nullptr, &made.accelerationStructure),
          "make an acceleration structure");
    structure_ = {made.accelerationStructure, {&device}};
    address_ = rays.get_structure_address(device.handle(), &made);
}

void StructureBuilder::add(VkCommandBuffer commands, const AccelerationStructure& target, const Triangles& triangles,
                           bool refits) {
    add(commands, target, AccelerationStructure::Source(triangles), refits);
}

void StructureBuilder::add(VkCommandBuffer commands, const AccelerationStructure& target, const Instances& instances,
                           bool refits) {
    add(commands, target, AccelerationStructure::Source(instances), refits);
}

void StructureBuilder::add(VkCommandBuffer commands, const AccelerationStructure& target,
                           const AccelerationStructure::Source& source, bool refits) {
    constexpr VkDeviceSize most_scratch_bytes_shared = VkDeviceSize{128} << 20;
    const VkDeviceSize alignment = device_->physical().ray_scratch_alignment;
    const VkDeviceSize needed = refits ? target.refit_scratch_bytes_ : target.build_scratch_bytes_;
    if (scratch_bytes_ + needed > most_scratch_bytes_shared) finish(commands);

    VkAccelerationStructureBuildGeometryInfoKHR& build = builds_.emplace_back(source.build);
    build.mode =
        refits ? VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR : VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR;
    build.srcAccelerationStructure = refits ? target.structure_.get() : VK_NULL_HANDLE;
    build.dstAccelerationStructure = target.structure_.get();
    build.scratchData.deviceAddress = scratch_bytes_;
    geometries_.push_back(source.geometry);
    ranges_.push_back({source.count});
    scratch_bytes_ += (needed / alignment + 1) * alignment;
}

void StructureBuilder::finish(VkCommandBuffer commands) {
    if (builds_.empty()) return;
    try {
        if (scratch_.size() < scratch_bytes_) {
            scratch_ = Buffer(*device_, scratch_bytes_, Placement::device, "building acceleration structures",
                              device_->physical().ray_scratch_alignment);
        }
    } catch (...) {
        clear();
        throw;
    }
    for (size_t i = 0; i < builds_.size(); ++i) {
        builds_[i].pGeometries = &geometries_[i];
        builds_[i].scratchData.deviceAddress += scratch_.address();
        range_pointers_.push_back(&ranges_[i]);
    }
    device_->rays().cmd_build_structures(commands, static_cast<uint32_t>(builds_.size()), builds_.data(),
                                         range_pointers_.data());
    barrier(commands);
    clear();
}

void StructureBuilder::clear() {
    builds_.clear();
    geometries_.clear();
    ranges_.clear();
    range_pointers_.clear();
    scratch_bytes_ = 0;
}

}  // namespace cullis::gpu
