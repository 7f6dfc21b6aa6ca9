#pragma once

#include <cstdint>
#include <vector>

#include "cullis/scene/scene.hpp"

namespace cullis::scene::town {

/// A kind of surface. Each has one or more shades, and each shade is a material.
enum class Paint {
    plaster,
    trim,
    stone,
    brick,
    tile,
    slate,
    copper,
    joinery,
    glass,
    iron,
    gold,
    timber,
    canvas,
    asphalt,
    cobbles,
    paving,
    gravel,
    water,
    lawn,
    foliage,
    blossom,
    crop,
    distance,
    lacquer,
    cloth,
    skin,
};

std::vector<Material> make_materials();

uint32_t shade_count(Paint paint);

/// An index into the materials. `shade` is below the paint's count of shades.
uint32_t material_of(Paint paint, uint32_t shade = 0);

/// That of a street lamp's panes, which glow at night.
inline uint32_t lantern_material() {
    return material_of(Paint::plaster, 9);
}

}  // namespace cullis::scene::town
