#pragma once

#include "town/builder.hpp"
#include "town/plan.hpp"

namespace cullis::scene::town {

/// Builds a block as its use asks, streets included.
void build_block(Builder& town, const Block& block);

}  // namespace cullis::scene::town
