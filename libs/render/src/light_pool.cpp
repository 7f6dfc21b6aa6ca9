#include "light_pool.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <ranges>

#include "cullis/cull/anchor.hpp"
#include "cullis/error.hpp"
#include "to_gpu.hpp"

namespace cullis::render {
namespace {

Light pack(const scene::Light& light) {
    const bool is_usable = light.range > 0 && std::isfinite(glm::dot(light.intensity, glm::vec3(1))) &&
                           std::isfinite(light.inner_cone_rad + light.outer_cone_rad);
    if (!is_usable) throw Error(Error::Kind::input, "a light's numbers must be finite, and its range above 0");

    Light packed{.range = light.kind == scene::Light::Kind::directional ? directional : light.range,
                 .intensity = to_gpu(glm::max(light.intensity, 0.0F)),
                 .cone_offset = 1};
    if (light.kind == scene::Light::Kind::spot) {
        constexpr float sharpest_edge = 1e-3F;
        const float outer = std::cos(light.outer_cone_rad);
        packed.cone_scale = 1 / std::max(std::cos(light.inner_cone_rad) - outer, sharpest_edge);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

AnchoredLight placed(Light light, const scene::Affine& world_from_light) {
    const glm::dvec3& position = world_from_light[3];
    const std::optional<cull::Anchored> anchored = cull::anchored({position.x, position.y, position.z});
    if (!anchored)
        throw Error(Error::Kind::input, "a light's place is not finite, or is past the limit of coordinates");
    // A node that is scaled to nothing has no direction to give.
    const double length = glm::length(world_from_light[2]);
    light.direction = to_gpu(std::isnormal(length) ? -world_from_light[2] / length : glm::dvec3(0, 0, -1));
    light.position = anchored->offset;
    return {light, anchored->anchor};
}

}  // namespace

LightHandle LightPool::add(const scene::Light& light, const scene::Affine& world_from_light) {
    const AnchoredLight packed = placed(pack(light), world_from_light);
    const LightHandle handle = handles_.take<LightKind>();
    lights_.edit(handle.index) = packed;
    ++live_;
    count_range(packed.light.range, 1);
    if (packed.light.range == directional) directional_.insert(handle.index);
    choose_sun();
    return handle;
}

void LightPool::move(LightHandle light, const scene::Affine& world_from_light) {
    const uint32_t index = handles_.index(light);
    const AnchoredLight moved = placed(lights_[index].light, world_from_light);
    lights_.edit(index) = moved;
}

void LightPool::free(LightHandle light) {
    const uint32_t index = handles_.index(light);
    count_range(lights_[index].light.range, -1);
    lights_.edit(index).light.range = 0;
    handles_.free(index);
    --live_;
    directional_.erase(index);
    choose_sun();
}

void LightPool::upload(Upload& upload) {
    lights_.upload(upload);
    handles_.recycle();
}

std::optional<Light> LightPool::sun() const {
    return directional_.empty() ? std::nullopt : std::optional(lights_[*directional_.begin()].light);
}

float LightPool::typical_range() const {
    return ranged_ == 0 ? 1 : static_cast<float>(std::exp(sum_of_log_ranges_ / ranged_));
}

void LightPool::count_range(float range, int sign) {
    if (range <= 0 || std::isinf(range)) return;
    ranged_ += sign;
    sum_of_log_ranges_ += sign * std::log(double{range});
}

void LightPool::choose_sun() {
    float range = 0;
    for (const uint32_t index : directional_ | std::views::take(2)) {
        if (lights_[index].light.range != range) lights_.edit(index).light.range = range;
        range = directional;
    }
}

}  // namespace cullis::render
