#pragma once

#include <embree4/rtcore.h>

#include <memory>
#include <optional>
#include <vector>

#include "cullis/scene/pose.hpp"

namespace cullis::testing {

/// A posed scene in Embree, with the camera's eye as its origin. Both sides of a triangle stop a ray. Masked materials
/// must have a base colour texture that repeats, and is not filtered. The scene must outlive it.
class Tracer {
public:
    struct Hit {
        uint32_t instance;
        glm::vec3 point;
        glm::vec3 normal;  ///< Of unit length, on the side that the ray came from.
    };

    Tracer(const scene::Scene& scene, const scene::Pose& pose);

    std::optional<Hit> trace(const glm::vec3& from, const glm::vec3& direction) const;

private:
    /// What Embree's filter needs to know of an instance.
    struct Cutout {
        const scene::Image* image = nullptr;
        float cutoff = 0;
        std::vector<glm::vec2> uvs;  ///< Three a triangle.
    };

    static void skip_holes(const RTCFilterFunctionNArguments* arguments);
    void add(const scene::Scene& scene, const scene::Pose& pose, uint32_t id);

    std::vector<Cutout> cutouts_;  ///< By instance.
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_;
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_;
};

}  // namespace cullis::testing
