#include "town/country.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "town/props.hpp"

namespace cullis::scene::town {
namespace {

constexpr float town_reach_m = 545;
constexpr float field_size_m = 230;
constexpr int fields_each_way = 15;
constexpr float wooded_reach_m = 1700;  ///< Farther off, a tree covers only a few pixels.
constexpr float horizon_m = 30'000;

/// The canal leaves the town due east and west, within this band.
constexpr float canal_north_m = 130;
constexpr float canal_south_m = 200;

void plant_if_free(Builder& town, const Place& place) {
    const glm::vec3 spot = place.origin();
    const bool in_town = std::max(std::abs(spot.x), std::abs(spot.z)) < town_reach_m;
    const bool in_canal = spot.z > canal_north_m && spot.z < canal_south_m;
    if (!in_town && !in_canal) plant_bush(town, place, town.between(8, 16));
}

void lay_field(Builder& town, const Plot& field) {
    town.put(Model::block, field.grown(-1.5F).filled(0.2F), Paint::crop);
    if (glm::length(field.centre.origin()) > wooded_reach_m) return;
    for (const int side : {0, 1}) {
        if (town.chance(0.65F)) continue;
        along(field.edge(side), 14, [&](const Place& place) { plant_if_free(town, town.anywhere({place, 9, 5})); });
    }
    if (town.chance(0.92F)) return;
    for (int tree = 0; tree < 70; ++tree) plant_if_free(town, town.anywhere(field));
}

/// A belt of trees softens the edge of the town.
void plant_belt(Builder& town) {
    constexpr float belt_width_m = 70;
    const Plot belt =
        Plot{Place{}.at(0, country_level_m, 0), 2 * town_reach_m, 2 * town_reach_m}.grown(belt_width_m / 4);
    for (int side = 0; side < 4; ++side) {
        along(belt.edge(side), 4,
              [&](const Place& place) { plant_if_free(town, town.anywhere({place, 30, belt_width_m})); });
    }
}

/// Cuts a square in two unequal fields, one way or the other.
void lay_fields(Builder& town, const Place& square) {
    const Place place = town.chance(0.5F) ? square : square.turned(quarter_turn_rad);
    const float first_m = town.between(0.3F, 0.7F) * field_size_m;
    const float second_m = field_size_m - first_m;
    lay_field(town, {place.at(-second_m / 2, 0, 0), first_m, field_size_m});
    lay_field(town, {place.at(first_m / 2, 0, 0), second_m, field_size_m});
}

/// A hill is the top of a vast, flattened crown. Farther ranges are painted paler, as there is no haze.
void raise_hills(Builder& town, float distance_m, uint32_t material) {
    constexpr int count = 40;
    for (int hill = 0; hill < count; ++hill) {
        const float height_m = town.between(0.05F, 0.11F) * distance_m;
        const Place place =
            Place{}.turned(4 * quarter_turn_rad * static_cast<float>(hill) / count).at(0, -0.7F * height_m, distance_m);
        town.put(Model::crown, town.any_heading(place).sized(0.6F * distance_m, height_m, 0.6F * distance_m), material);
    }
}

void lead_canal_away(Builder& town, const Block& reach, float direction) {
    constexpr float length_m = 4000;
    const glm::vec3 mouth = reach.plot.edge(direction > 0 ? 1 : 3).place.origin();
    const Place middle = Place{}.at(mouth.x + direction * length_m / 2, country_level_m, mouth.z);
    town.put(Model::block, middle.sized(length_m, water_level_m - country_level_m, 34), Paint::water);
}

}  // namespace

void lay_country(Builder& town, std::span<const Block> blocks) {
    town.begin_node("country");
    const Place land = Place{}.at(0, country_level_m, 0).turned(0.35F);
    town.put(Model::block, land.at(0, -2, 0).sized(2 * horizon_m, 1, 2 * horizon_m), material_of(Paint::distance));
    for (int row = -fields_each_way; row <= fields_each_way; ++row) {
        for (int column = -fields_each_way; column <= fields_each_way; ++column) {
            lay_fields(town,
                       land.at(field_size_m * static_cast<float>(column), 0, field_size_m * static_cast<float>(row)));
        }
    }
    plant_belt(town);
    raise_hills(town, 4400, material_of(Paint::distance, 1));
    raise_hills(town, 9000, material_of(Paint::distance, 2));

    auto canal = blocks | std::views::filter([](const Block& block) { return block.use == Use::canal; });
    lead_canal_away(town, canal.front(), -1);
    lead_canal_away(town, canal.back(), 1);
}

}  // namespace cullis::scene::town
