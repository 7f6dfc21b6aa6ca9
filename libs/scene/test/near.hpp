#pragma once

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace cullis::scene {

inline testing::AssertionResult near(const glm::dvec4& got, const glm::dvec4& wanted, double tolerance = 1e-6) {
    if (glm::distance(got, wanted) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z << ", " << got.w;
}

inline testing::AssertionResult near(const glm::dvec3& got, const glm::dvec3& wanted, double tolerance = 1e-6) {
    return near(glm::dvec4(got, 0), glm::dvec4(wanted, 0), tolerance);
}

}  // namespace cullis::scene
