#pragma once

#include <algorithm>
#include <glm/mat4x4.hpp>
#include <vector>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"

namespace cullis::cull {

inline constexpr uint32_t triangles_per_box = 12;

/// A scene of boxes, on the CPU. Every meshlet is the cube from -1 to 1, with counter-clockwise fronts.
struct Boxes {
    /// A mesh with a meshlet for each material.
    uint32_t add_mesh(const std::vector<uint32_t>& materials = {0});
    /// Gives the slot.
    uint32_t add(uint32_t mesh, const glm::dmat4& world_from_mesh, uint32_t material = none);
    void move(uint32_t slot, const glm::dmat4& world_from_mesh);
    /// Room for all of it.
    ViewLimits limits(VkExtent2D extent) const;
    /// For Output::draws. An object's bin is its first meshlet's, and its `first_instance` is 1000 more than its slot.
    std::vector<Object> objects() const;

    std::vector<Instance> instances;
    std::vector<Mesh> meshes;
    std::vector<Meshlet> meshlets;
    std::vector<uint32_t> material_bins{0};
    uint64_t revision = 0;
    /// Not given to the culler if there are none.
    std::vector<uint32_t> block_revisions;
};

/// Boxes on the GPU, in the form that an output needs.
struct UploadedBoxes {
    UploadedBoxes(gpu::Device& device, const Boxes& boxes, Output output);

    gpu::Buffer slots, meshes, meshlets, material_bins, triangles, positions, block_revisions;
    /// The cube's, for Output::draws.
    gpu::Buffer indices;
    Scene scene;
};

template <typename Element>
gpu::Buffer upload(gpu::Device& device, const std::vector<Element>& elements) {
    const auto bytes = std::as_bytes(std::span(elements));
    gpu::Buffer buffer(device, bytes.size(), gpu::Placement::upload, "a test's array");
    std::ranges::copy(bytes, buffer.bytes().begin());
    return buffer;
}

/// From the cube -1 to 1, to the box between two corners.
glm::dmat4 box_between(const glm::dvec3& low, const glm::dvec3& high);

/// Reversed depth, no far plane, y down; from view space, which looks along -z.
glm::dmat4 perspective(double vertical_fov_deg, double aspect, double near);

/// With reversed depth, over a whole image.
Camera camera_at(const glm::dvec3& origin, const glm::dmat4& clip_from_world, VkExtent2D extent);

/// World x and y are pixels, and z is reversed depth.
Camera pixel_camera(VkExtent2D extent);

}  // namespace cullis::cull
