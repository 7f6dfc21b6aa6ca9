#include "town/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "town/houses.hpp"
#include "town/landmarks.hpp"
#include "town/props.hpp"
#include "town/streets.hpp"

namespace cullis::scene::town {
namespace {

constexpr float turf_height_m = 0.1F;

/// Houses are higher, and more of them are shops, towards the middle of the town and along the high street.
Neighbourhood neighbourhood_of(const Block& block) {
    constexpr glm::vec3 heart{0, 0, 200};
    constexpr float high_street_reach_m = 60;
    const glm::vec3 centre = block.plot.centre.origin();
    const float nearness = std::max(0.0F, 1 - glm::distance(centre, heart) / 700);
    const bool on_high_street = std::abs(centre.x) < high_street_reach_m;
    return {.storeys = block.use == Use::tall_houses ? 8.5F : 3.0F + 2 * nearness,
            .shop_share = on_high_street ? 0.75F : 0.25F * nearness};
}

void plant_garden(Builder& town, const Plot& plot, float area_per_tree_m2) {
    town.put(Model::block, plot.filled(turf_height_m), Paint::lawn);
    const Plot bed = plot.grown(-3);
    const int trees = 1 + static_cast<int>(plot.width_m * plot.depth_m / area_per_tree_m2);
    for (int tree = 0; tree < trees; ++tree) {
        const float height_m = town.between(8, 16);
        plant_tree(town, town.anywhere(bed), height_m);
        plant_bush(town, town.anywhere(bed), height_m / 8);
    }
}

/// Four gardens about a crossing of gravel walks.
void lay_park(Builder& town, const Plot& plot) {
    constexpr float walk_width_m = 6;
    town.put(Model::block, plot.filled(turf_height_m / 2), Paint::gravel);
    add_fountain(town, plot.centre);
    const glm::vec2 garden_m = (glm::vec2(plot.width_m, plot.depth_m) - walk_width_m) / 2.0F;
    const glm::vec2 offset_m = (garden_m + walk_width_m) / 2.0F;
    for (const float x_m : {-offset_m.x, offset_m.x}) {
        for (const float z_m : {-offset_m.y, offset_m.y}) {
            const Plot garden{plot.centre.at(x_m, 0, z_m), garden_m.x, garden_m.y};
            plant_garden(town, garden, 110);
            for (int side = 0; side < 4; ++side) {
                along(garden.grown(0.5F).edge(side), 14, [&](const Place& place) { town.put(Model::bench, place); });
            }
        }
    }
    add_people(town, {plot.centre, plot.width_m, walk_width_m - 3}, 12);
}

void plant_border(Builder& town, const Plot& plot, int side) {
    along(plot.grown(-3).edge(side), 10, [&](const Place& place) { plant_tree(town, place, town.between(9, 12)); });
}

void lay_market(Builder& town, const Plot& plot) {
    constexpr float flag_m = 6;
    along(plot.edge(0), flag_m, [&](const Place& front) {
        along({front.at(0, 0, -plot.depth_m / 2).turned(quarter_turn_rad), plot.depth_m}, flag_m,
              [&](const Place& flag) {
                  town.put(Model::block, flag.sized(flag_m - 0.6F, 0.03F, flag_m - 0.6F), material_of(Paint::gravel));
              });
    });
    build_church(town, plot.centre.at(0, 0, 8), material_of(Paint::stone));
    add_fountain(town, plot.centre.at(0, 0, 29));
    for (const int side : {1, 2, 3}) plant_border(town, plot, side);
    for (const float x_m : {-27.0F, 27.0F}) {
        for (const float z_m : {12.0F, 22.0F, 32.0F}) {
            along({plot.centre.at(x_m, 0, z_m), 30}, 5, [&](const Place& pitch) { add_stall(town, pitch); });
            add_people(town, {plot.centre.at(x_m, 0, z_m + 5), 40, 6}, 36);
        }
    }
}

void lay_churchyard(Builder& town, const Plot& plot) {
    town.put(Model::block, plot.filled(turf_height_m), Paint::lawn);
    build_church(town, plot.centre.sized(0.85F).at(0, 0, 20), town.any(Paint::plaster));
    for (const int side : {1, 3}) plant_border(town, plot, side);
}

}  // namespace

void build_block(Builder& town, const Block& block) {
    town.begin_node(block.name);
    (block.use == Use::canal ? lay_canal : lay_streets)(town, block);
    const Plot plot = block.within_pavements();
    switch (block.use) {
        case Use::houses:
        case Use::tall_houses:
            build_terraces(town, plot, neighbourhood_of(block));
            plant_garden(town, plot.grown(-house_depth_m - 2), 220);
            break;
        case Use::market:
            lay_market(town, plot);
            break;
        case Use::church:
            lay_churchyard(town, plot);
            break;
        case Use::park:
            lay_park(town, plot);
            break;
        case Use::canal:
            break;
    }
}

}  // namespace cullis::scene::town
