#pragma once

#include "casters.hpp"
#include "rasteriser.hpp"

namespace cullis::render {

/// The sun's shadow mask, and the acceleration structures that its rays go through.
///
/// Instances that have moved since they were placed have a structure of their own, so that a few that move every frame
/// do not have a whole town rebuilt.
class Shadows {
public:
    /// Throws a device error if the device cannot trace rays.
    Shadows(SceneData& scene, CrowdForm crowd_form);

    /// Comes after the scene's upload. Allocates what the frame needs, and describes it.
    void upload(VkCommandBuffer commands, Size size, Frame& frame);
    /// Rebuilds what the scene or the camera's anchor has outdated. False if nothing was.
    bool record_structures(VkCommandBuffer commands, Passes& passes);
    void record_mask(VkCommandBuffer commands, Rasteriser& rasteriser, Size size) const;

private:
    struct TopLevel {
        /// What it is built from.
        struct Source {
            ivec3 anchor{};
            uint64_t edits = 0;
            uint32_t count = 0;

            bool operator==(const Source&) const = default;
        };

        bool of_moving;
        Source wanted{};
        Source built{};
        uint32_t room = 0;
        gpu::Buffer instances{};
        gpu::AccelerationStructure structure{};
    };

    uvec2 prepare(TopLevel& top, const TopLevel::Source& wanted) const;
    void build(VkCommandBuffer commands, Passes& passes, const TopLevel& top);

    SceneData& scene_;
    CrowdForm crowd_form_;
    MeshCasters meshes_;
    gpu::StructureBuilder builder_;
    TopLevel still_{.of_moving = false};
    TopLevel moving_{.of_moving = true};
    gpu::Buffer sunlit_;
};

}  // namespace cullis::render
