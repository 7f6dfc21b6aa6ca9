#pragma once

#include <vector>

#include "cullis/scene/pose.hpp"
#include "embree/tracer.hpp"

namespace cullis::testing {

/// A posed scene in Embree, with the camera's eye as its origin. Both sides of a triangle stop a ray. Masked materials
/// must have a base colour texture that repeats, and is not filtered. The scene must outlive it.
class TracedScene {
public:
    struct Hit {
        uint32_t instance;
        glm::vec3 point;
        glm::vec3 normal;  ///< Of unit length, on the side that the ray came from.
    };

    TracedScene(const scene::Scene& scene, const scene::Pose& pose);

    std::optional<Hit> trace(const glm::vec3& from, const glm::vec3& direction) const;

private:
    /// What a triangle is part of.
    struct Origin {
        uint32_t instance;
        const scene::Material* material;
        glm::mat3x2 uvs{0};
    };

    std::vector<Tracer::Triangle> gather(const scene::Pose& pose);
    bool is_solid(const Tracer::Hit& hit) const;

    const scene::Scene& scene_;
    std::vector<Origin> origins_;
    Tracer tracer_;
};

}  // namespace cullis::testing
