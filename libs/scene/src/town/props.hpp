#pragma once

#include "town/builder.hpp"

namespace cullis::scene::town {

void plant_tree(Builder& town, const Place& place, float height_m);
void plant_bush(Builder& town, const Place& place, float height_m, Paint paint = Paint::foliage);
void add_person(Builder& town, const Place& place);
void add_people(Builder& town, const Plot& plot, int count);

/// The car points along the place's +x.
void add_car(Builder& town, const Place& place);

/// A striped awning, whose lower rim is at the edge's height.
void hang_awning(Builder& town, const Edge& edge, float reach_m);

void add_stall(Builder& town, const Place& place);
void add_fountain(Builder& town, const Place& place);

}  // namespace cullis::scene::town
