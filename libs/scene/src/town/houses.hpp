#pragma once

#include "town/builder.hpp"

namespace cullis::scene::town {

/// What the houses of one block have in common.
struct Neighbourhood {
    float storeys;     ///< On average.
    float shop_share;  ///< Of the street fronts.
};

inline constexpr float house_depth_m = 10.5F;

/// Lines a plot's edges with terraced houses, which leave a courtyard in the middle.
void build_terraces(Builder& town, const Plot& plot, const Neighbourhood& neighbourhood);

}  // namespace cullis::scene::town
