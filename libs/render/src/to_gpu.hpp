#pragma once

#include <glm/mat4x4.hpp>

#include "cullis/cull/shared.h"

namespace cullis::render {

template <glm::length_t size, typename Real>
std::array<float, size> to_gpu(const glm::vec<size, Real>& vector) {
    std::array<float, size> result{};
    for (glm::length_t i = 0; i < size; ++i) result[i] = static_cast<float>(vector[i]);
    return result;
}

inline mat4 to_gpu(const glm::dmat4& matrix) {
    return {to_gpu(matrix[0]), to_gpu(matrix[1]), to_gpu(matrix[2]), to_gpu(matrix[3])};
}

}  // namespace cullis::render
