#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace cullis::scene {

/// An axis-aligned box, empty until it includes a point.
template <typename Real>
struct BasicBox {
    using Point = glm::vec<3, Real>;

    Point min{std::numeric_limits<Real>::infinity()};
    Point max{-std::numeric_limits<Real>::infinity()};

    bool empty() const { return min.x > max.x; }
    Point centre() const { return min / Real{2} + max / Real{2}; }
    Point half_extent() const { return max / Real{2} - min / Real{2}; }

    void include(const Point& point) { include(BasicBox{point, point}); }
    void include(const BasicBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

using Box = BasicBox<float>;        ///< In a mesh's own space.
using WorldBox = BasicBox<double>;  ///< In world space.

}  // namespace cullis::scene
