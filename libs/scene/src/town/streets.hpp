#pragma once

#include "town/builder.hpp"
#include "town/plan.hpp"

namespace cullis::scene::town {

/// Lays a block's ground and its halves of the streets round it, with their furniture, traffic and people.
void lay_streets(Builder& town, const Block& block);

/// Lays a reach of the canal, with its quays and half a bridge at each end.
void lay_canal(Builder& town, const Block& block);

}  // namespace cullis::scene::town
