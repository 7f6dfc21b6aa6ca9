#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

template <typename Real>
inline Affine compose(const Affine& c_from_b, const glm::mat<4, 3, Real>& b_from_a) {
    const auto turned = [&](const glm::dvec3& v) { return c_from_b[0] * v.x + c_from_b[1] * v.y + c_from_b[2] * v.z; };
    return {turned(b_from_a[0]), turned(b_from_a[1]), turned(b_from_a[2]), turned(b_from_a[3]) + c_from_b[3]};
}

inline Affine parent_from(const Node& node) {
    const Trs* trs = std::get_if<Trs>(&node.parent_from_node);
    return trs ? trs->matrix() : std::get<Affine>(node.parent_from_node);
}

inline glm::dquat as_quaternion(const glm::dvec4& xyzw) {
    return glm::dquat::wxyz(xyzw.w, xyzw.x, xyzw.y, xyzw.z);
}

/// The quaternion (x, y, z, w) at unit length. Zero counts as no rotation.
inline glm::dvec4 unit_rotation(const glm::dvec4& xyzw) {
    // Most are already of unit length, but for the rounding of floats. 1 / sqrt(1 + e) is 1 - e / 2, to within e^2.
    constexpr double float_rounding = 3e-7;
    const double square = glm::dot(xyzw, xyzw);
    if (std::abs(square - 1) < float_rounding) return xyzw * (1.5 - square / 2);
    return square > 0 ? xyzw / std::sqrt(square) : glm::dvec4(0, 0, 0, 1);
}

/// The rotation that keeps the direction of the transform's z axis and, as nearly as it can, that of its y axis.
/// If those two do not span a plane, it is no rotation.
glm::dmat3 rotation_of(const Affine& transform);

/// Undoes `Trs::matrix`. A mirror becomes a negative scale along x; shear is lost.
Trs decompose(const Affine& transform);

}  // namespace cullis::scene
