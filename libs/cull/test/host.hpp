#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "cullis/cull/culler.hpp"
#include "cullis/gpu/buffer.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::cull {

/// A scene of boxes, on the CPU.
struct Boxes {
    /// A mesh whose bounds run from -1 to 1, with a meshlet of 10 triangles for each material.
    uint32_t add_mesh(const std::vector<uint32_t>& materials = {0});
    /// Gives the slot.
    uint32_t add(uint32_t mesh, const glm::dmat4& world_from_mesh, uint32_t material = none);
    uint32_t placed_meshlets() const;

    std::vector<Instance> instances;
    std::vector<Mesh> meshes;
    std::vector<Meshlet> meshlets;
    std::vector<uint32_t> material_bins{0};
    uint64_t revision = 0;
};

/// From the cube -1 to 1, to the box between two corners.
glm::dmat4 box_between(const glm::dvec3& low, const glm::dvec3& high);

/// Reversed depth, no far plane, y down; from view space, which looks along -z.
glm::dmat4 perspective(double vertical_fov_deg, double aspect, double near);

Camera camera_at(const glm::dvec3& position, const glm::dmat4& clip_from_relative);

/// What a phase listed.
struct Listed {
    PhaseResult result;
    std::vector<std::vector<Record>> bins;

    /// A bin's slots, once for each record.
    std::vector<uint32_t> slots(uint32_t bin = 0) const;
};

struct Culled {
    std::array<Listed, 2> phases;
    uint32_t instances_overflowed;
};

CullerInfo info_for(const gpu::Device& device);

/// A host that draws nothing: a test says what depth phase one left.
class Host {
public:
    Host(gpu::Device& device, Level level, const ViewLimits& limits, std::span<const Bin> bins = one_bin);

    /// `depth` has each pixel's samples side by side. If there is none, nothing was drawn.
    Culled run(const Boxes& boxes, const Camera& camera, std::vector<float> depth = {});

    template <typename Element>
    std::span<const Element> read(const Memory& part) const {
        return {reinterpret_cast<const Element*>(&memory_.bytes()[part.offset]), part.size / sizeof(Element)};
    }
    const View& view() const { return view_; }

private:
    gpu::Device& device_;
    size_t bin_count_;
    Culler culler_;
    gpu::Buffer memory_;
    View view_;
};

}  // namespace cullis::cull
