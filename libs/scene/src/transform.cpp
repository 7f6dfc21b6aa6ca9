#include "transform.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "finite.hpp"

namespace cullis::scene {

Affine Trs::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z, translation};
}

glm::dmat3 rotation_of(const Affine& transform) {
    const glm::dvec3 z = glm::normalize(transform[2]);
    const glm::dvec3 x = glm::normalize(glm::cross(transform[1], z));
    return is_finite(x) ? glm::dmat3(x, glm::cross(z, x), z) : glm::dmat3(1);
}

Trs decompose(const Affine& transform) {
    const glm::dmat3 axes = rotation_of(transform);
    Trs trs{.translation = transform[3], .rotation = glm::quat_cast(axes)};
    for (glm::length_t i = 0; i < 3; ++i) trs.scale[i] = glm::dot(transform[i], axes[i]);
    return trs;
}

}  // namespace cullis::scene
