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

}  // namespace cullis::scene
