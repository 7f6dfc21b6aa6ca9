#pragma once

#include "town/builder.hpp"

namespace cullis::scene::town {

/// Builds a church whose clock tower stands on `place` and faces its front. The spire is 68 m high, and the nave
/// reaches 45 m back.
void build_church(Builder& town, const Place& place, uint32_t wall);

}  // namespace cullis::scene::town
