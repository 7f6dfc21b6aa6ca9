#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "cullis/scene/scene.hpp"
#include "town/dice.hpp"
#include "town/models.hpp"
#include "town/palette.hpp"
#include "town/place.hpp"

namespace cullis::scene::town {

/// Adds instances to a scene, and makes the random choices.
class Builder : public Dice {
public:
    explicit Builder(Scene& scene) : scene_(&scene) {}

    /// Starts the node, under the root, that holds the instances that follow.
    void begin_node(std::string name) { scene_->nodes.push_back({.name = std::move(name), .parent = 0}); }

    void put(Model model, const Place& place, uint32_t material = none) {
        scene_->instances.push_back({.node = static_cast<uint32_t>(scene_->nodes.size() - 1),
                                     .mesh = static_cast<uint32_t>(model),
                                     .material = material,
                                     .node_from_mesh = glm::mat4x3(place.matrix)});
    }
    void put(Model model, const Place& place, Paint paint) { put(model, place, any(paint)); }

    /// The material of one of a paint's shades.
    uint32_t any(Paint paint) { return material_of(paint, below(shade_count(paint))); }

    Place any_heading(const Place& place) { return place.turned(between(0, 4 * quarter_turn_rad)); }

    Place anywhere(const Plot& plot) {
        const float x_m = between(-0.5F, 0.5F) * plot.width_m;
        const float z_m = between(-0.5F, 0.5F) * plot.depth_m;
        return plot.centre.at(x_m, 0, z_m);
    }

private:
    Scene* scene_;
};

}  // namespace cullis::scene::town
