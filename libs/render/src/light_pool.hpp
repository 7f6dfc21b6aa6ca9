#pragma once

#include <optional>
#include <set>

#include "gpu_arrays.hpp"
#include "handle_pool.hpp"
#include "layout/lights.h"

namespace cullis::render {

/// A scene's lights. The first that is directional is the sun, which shaders get apart from the rest.
class LightPool {
public:
    LightHandle add(const scene::Light& light, const scene::Affine& world_from_light);
    void move(LightHandle light, const scene::Affine& world_from_light);
    void free(LightHandle light);
    void upload(Upload& upload);

    /// The sun, if a light has taken the built-in one's place.
    std::optional<Light> sun() const;
    /// How many entries shaders need to read: none, unless there is a light besides the sun.
    uint32_t size() const { return live_ > (directional_.empty() ? 0U : 1U) ? lights_.size() : 0; }
    /// The geometric mean of the ranges that are finite.
    float typical_range() const;
    VkDeviceAddress address() const { return lights_.address(); }

    float daylight = 1;

private:
    void count_range(float range, int sign);
    /// Gives the sun a range of 0 in the table, and the next directional light its own.
    void choose_sun();

    HandlePool handles_{"light", max_lights};
    Table<AnchoredLight> lights_{"lights"};
    std::set<uint32_t> directional_;
    uint32_t live_ = 0;
    int ranged_ = 0;
    double sum_of_log_ranges_ = 0;
};

}  // namespace cullis::render
