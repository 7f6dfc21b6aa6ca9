#pragma once

#include <embree4/rtcore.h>

#include <array>
#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <span>

namespace cullis::testing {

/// Triangles in Embree: a second opinion that shares no code with the renderer.
class Tracer {
public:
    using Triangle = std::array<glm::vec3, 3>;

    struct Hit {
        uint32_t triangle;
        glm::vec3 weights;  ///< Of its corners.
        glm::vec3 point;
        glm::vec3 front;  ///< Of unit length, towards where the corners run counter-clockwise.
    };
    using Filter = std::function<bool(const Hit&)>;

    explicit Tracer(std::span<const Triangle> triangles);

    /// The first hit that `stops_ray` accepts.
    std::optional<Hit> trace(const glm::vec3& from, const glm::vec3& direction, const Filter& stops_ray) const;

private:
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_;
};

}  // namespace cullis::testing
