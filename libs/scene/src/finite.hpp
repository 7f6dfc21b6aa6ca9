#pragma once

#include <cmath>
#include <glm/fwd.hpp>

namespace cullis::scene {

template <glm::length_t Length, typename Real>
bool is_finite(const glm::vec<Length, Real>& vector) {
    for (glm::length_t i = 0; i < Length; ++i) {
        if (!std::isfinite(vector[i])) return false;
    }
    return true;
}

template <glm::length_t Length, typename Real>
glm::vec<Length, Real> finite_or_zero(const glm::vec<Length, Real>& vector) {
    return is_finite(vector) ? vector : glm::vec<Length, Real>(0);
}

}  // namespace cullis::scene
