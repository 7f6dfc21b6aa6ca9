#pragma once

#include <array>
#include <string>
#include <vector>

#include "town/place.hpp"

namespace cullis::scene::town {

/// Half of a street's cross-section: each block lays the halves that border it.
struct Street {
    enum class Kind { lane, street, avenue };

    Kind kind;
    float roadway_m;
    float pavement_m;
};

enum class Use { houses, tall_houses, market, church, park, canal };

/// The land between the centre lines of four streets.
struct Block {
    std::string name;
    Use use;
    Plot plot;
    std::array<Street, 4> streets;  ///< By the plot's sides.

    Plot within_kerbs() const;
    Plot within_pavements() const;
};

// Heights above the roadway.
inline constexpr float pavement_level_m = 0.16F;
inline constexpr float water_level_m = -1.6F;
inline constexpr float country_level_m = -2;

/// The blocks, in rows from north (-z) to south. The high street runs north along x = 0 to the market.
std::vector<Block> make_plan();

}  // namespace cullis::scene::town
