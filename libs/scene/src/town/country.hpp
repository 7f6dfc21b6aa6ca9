#pragma once

#include <span>

#include "town/builder.hpp"
#include "town/plan.hpp"

namespace cullis::scene::town {

/// Surrounds the blocks with fields, woods and hills out to the horizon, and leads the canal away through them.
void lay_country(Builder& town, std::span<const Block> blocks);

}  // namespace cullis::scene::town
