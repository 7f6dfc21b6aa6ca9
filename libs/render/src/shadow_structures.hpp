#pragma once

#include "casters.hpp"
#include "passes.hpp"

namespace cullis::render {

/// The acceleration structures and ceilings that the sun's rays go through.
class ShadowStructures {
public:
    /// Throws a device error if the device cannot trace rays.
    ShadowStructures(SceneData& scene, CrowdForm crowd_form);

    /// Comes after the scene's upload. Allocates what the frame needs, and describes it.
    void upload(VkCommandBuffer commands, Frame& frame);
    /// Rebuilds what the scene or the camera's anchor has outdated. False if nothing was.
    bool record(VkCommandBuffer commands, Passes& passes);

private:
    struct TopLevel {
        /// What it is built from.
        struct Source {
            ivec3 anchor{};
            vec3 to_sun{};
            vec3 up{};
            uint64_t edits = 0;
            uint32_t count = 0;
            float large_size = 0;

            bool operator==(const Source&) const = default;
        };

        uint32_t set;
        Source wanted{};
        Source built{};
        uint32_t refits = 0;
        uint32_t room = 0;
        gpu::Buffer instances{};
        gpu::Buffer ceiling{};
        gpu::AccelerationStructure structure{};
    };

    CasterSet prepare(TopLevel& top, const TopLevel::Source& wanted) const;
    bool is_outdated(const TopLevel& top) const;
    void build(VkCommandBuffer commands, Passes& passes, TopLevel& top);

    SceneData& scene_;
    CrowdForm crowd_form_;
    MeshCasters meshes_;
    gpu::StructureBuilder builder_;
    std::array<TopLevel, caster_set_count> tops_{{{small_set}, {large_set}, {moving_set}}};
    uint64_t moves_seen_ = 0;
};

}  // namespace cullis::render
