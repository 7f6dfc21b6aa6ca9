#include "town/houses.hpp"

#include <algorithm>
#include <cmath>

#include "town/props.hpp"

namespace cullis::scene::town {
namespace {

constexpr float ground_storey_m = 3.9F;
constexpr float storey_height_m = 3;
constexpr float sill_height_m = 0.6F;
constexpr float bay_width_m = 2.35F;
constexpr float mean_frontage_m = 7.6F;

struct House {
    Plot plot;
    int upper_storeys;
    float eaves_m;
    float roof_height_m;
    uint32_t wall;
    uint32_t roof;
    uint32_t joinery;
    bool shop;
    bool shutters;
    bool balconies;
    bool flowers;
};

/// No two houses are quite as high or as deep as each other, so where their mouldings overlap no faces are coplanar.
House choose_house(Builder& town, const Plot& plot, const Neighbourhood& neighbourhood) {
    const float upper_storeys = std::max(1.0F, std::floor(neighbourhood.storeys + town.between(-1.4F, 0.4F)));
    return {.plot = {plot.centre, plot.width_m, plot.depth_m - town.between(0, 0.5F)},
            .upper_storeys = static_cast<int>(upper_storeys),
            .eaves_m = ground_storey_m + upper_storeys * storey_height_m + town.between(0.3F, 1.1F),
            .roof_height_m = town.between(4, 5.6F),
            .wall = town.any(Paint::plaster),
            .roof = town.any(town.chance(0.12F) ? Paint::slate : Paint::tile),
            .joinery = town.any(Paint::joinery),
            .shop = town.chance(neighbourhood.shop_share),
            .shutters = town.chance(0.35F),
            .balconies = town.chance(0.25F),
            .flowers = town.chance(0.15F)};
}

void raise_walls(Builder& town, const House& house) {
    town.put(Model::block, house.plot.filled(house.eaves_m), house.wall);
    town.put(Model::block, house.plot.grown(0.03F).filled(town.between(0.5F, 0.8F)), material_of(Paint::stone, 2));
    const float lowest_band_m = ground_storey_m - town.between(0.1F, 0.2F);
    for (int storey = 0; storey < house.upper_storeys; ++storey) {
        const Plot band = house.plot.grown(0.07F).raised(lowest_band_m + storey_height_m * static_cast<float>(storey));
        town.put(Model::block, band.filled(storey == 0 ? 0.24F : 0.1F), Paint::trim);
    }
    town.put(Model::block, house.plot.grown(0.18F).raised(house.eaves_m - 0.5F).filled(0.35F), Paint::trim);
}

void add_drainpipe(Builder& town, const House& house, const Edge& wall) {
    const Place foot = wall.place.at(wall.length_m / 2 - 0.2F, 0, 0.1F);
    town.put(Model::block, foot.sized(0.1F, house.eaves_m - 0.4F, 0.1F), Paint::slate);
}

/// The part of a wall that may have openings.
Edge clear_of_corners(const Edge& wall) {
    return {wall.place, wall.length_m - 0.5F};
}

void add_door(Builder& town, const House& house, const Place& place) {
    town.put(Model::arch, place.sized(1.7F, 3, 0.2F), Paint::trim);
    town.put(Model::arch, place.sized(1.25F, 2.75F, 0.26F), house.joinery);
}

void add_shop_front(Builder& town, const House& house, const Edge& wall) {
    const Edge front{wall.place, wall.length_m - 0.7F};
    town.put(Model::block, front.place.sized(front.length_m, 3.5F, 0.16F), house.joinery);
    along(clear_of_corners(front), bay_width_m,
          [&](const Place& bay) { town.put(Model::window, bay.at(0, 0.6F, 0.08F).sized(1.5F, 1.2F, 0.6F)); });
    if (town.chance(0.8F)) hang_awning(town, {front.place.at(0, 2.55F, 0.08F), front.length_m - 0.2F}, 1.5F);
}

void add_ground_storey(Builder& town, const House& house, const Edge& wall) {
    bool has_door = false;
    along(clear_of_corners(wall), bay_width_m, [&](const Place& bay) {
        if (has_door) {
            town.put(Model::window, bay.at(0, 1.2F, 0));
        } else {
            add_door(town, house, bay);
        }
        has_door = true;
    });
}

template <typename Visit>
void each_upper_window(const House& house, const Edge& wall, Visit visit) {
    for (int storey = 0; storey < house.upper_storeys; ++storey) {
        const float sill_m = ground_storey_m + storey_height_m * static_cast<float>(storey) + sill_height_m;
        along(clear_of_corners(wall), bay_width_m, [&](const Place& bay) { visit(bay.at(0, sill_m, 0), storey); });
    }
}

void dress_street_front(Builder& town, const House& house, const Edge& wall) {
    (house.shop ? add_shop_front : add_ground_storey)(town, house, wall);
    add_drainpipe(town, house, wall);
    each_upper_window(house, wall, [&](const Place& sill, int storey) {
        town.put(Model::window, sill);
        if (house.shutters) town.put(Model::shutters, sill, house.joinery);
        if (house.balconies && storey % 2 == 0) {
            town.put(Model::balcony, sill.at(0, -0.15F, 0));
        } else if (house.flowers) {
            town.put(Model::crown, sill.at(0, -0.15F, 0.2F).sized(1.2F, 0.45F, 0.4F), Paint::blossom);
        }
    });
}

void dress_back(Builder& town, const House& house, const Edge& wall) {
    add_drainpipe(town, house, wall);
    along(clear_of_corners(wall), bay_width_m, [&](const Place& bay) { town.put(Model::window, bay.at(0, 1.2F, 0)); });
    each_upper_window(house, wall, [&](const Place& sill, int /*storey*/) { town.put(Model::window, sill); });
}

/// Sets a row of them above the dormers, in the slope that climbs from the eaves.
void add_skylights(Builder& town, const Edge& eaves, float run_m, float rise_m) {
    constexpr float spacing_m = 3;
    const Place slope = eaves.place.at(0, 0.66F * rise_m, -0.62F * run_m).tilted(std::atan2(rise_m, run_m));
    along({slope, eaves.length_m}, spacing_m, [&](const Place& place) {
        town.put(Model::block, place.sized(0.85F, 0.14F, 1.1F), material_of(Paint::stone, 2));
        town.put(Model::block, place.sized(0.65F, 0.18F, 0.9F), Paint::glass);
    });
}

/// The ridge runs along the attic's depth.
void pitch_roof(Builder& town, const House& house, const Plot& attic) {
    constexpr float verge_m = 0.25F;
    town.put(Model::gable, attic.filled(house.roof_height_m), house.wall);
    town.put(Model::roof, attic.centre.sized(attic.width_m, house.roof_height_m, attic.depth_m + 2 * verge_m),
             house.roof);
    const Place ridge = attic.centre.at(0, 1.03F * house.roof_height_m, 0);
    town.put(Model::block, ridge.sized(0.3F, 0.2F, attic.depth_m + verge_m), material_of(Paint::tile, 4));
    for (const int side : {1, 3}) {
        if (town.chance(0.55F)) add_skylights(town, attic.edge(side), attic.width_m / 2, house.roof_height_m);
    }
    for (const float end : {-1.0F, 1.0F}) {
        const Place foot = ridge.at(0.6F * end, -0.6F, end * town.between(0.1F, 0.4F) * attic.depth_m);
        if (town.chance(0.85F)) town.put(Model::chimney, foot.turned(quarter_turn_rad));
    }
}

void add_dormers(Builder& town, const House& house, const Edge& eaves) {
    constexpr float setback_m = 0.9F;
    constexpr float spacing_m = 3.2F;
    const float rise_m = house.roof_height_m * setback_m / (house_depth_m / 2);
    along(eaves, spacing_m, [&](const Place& bay) { town.put(Model::dormer, bay.at(0, rise_m, -setback_m)); });
}

void build_terraced_house(Builder& town, const House& house) {
    raise_walls(town, house);
    dress_street_front(town, house, house.plot.edge(0));
    dress_back(town, house, house.plot.edge(2));

    const Plot attic = house.plot.raised(house.eaves_m);
    const bool gable_to_street = town.chance(0.3F);
    if (gable_to_street) {
        pitch_roof(town, house, attic);
        for (const int side : {0, 2}) town.put(Model::window, attic.edge(side).place.at(0, 0.6F, 0).sized(0.85F));
    } else {
        pitch_roof(town, house, {attic.centre.turned(quarter_turn_rad), attic.depth_m, attic.width_m});
        for (const int side : {0, 2}) {
            if (town.chance(0.8F)) add_dormers(town, house, attic.edge(side));
        }
    }
}

void build_corner_house(Builder& town, const House& house) {
    raise_walls(town, house);
    const Plot attic = house.plot.raised(house.eaves_m);
    town.put(Model::pyramid, attic.grown(0.15F).filled(house.roof_height_m), house.roof);
    town.put(Model::chimney, attic.centre.at(-1.2F, house.roof_height_m - 1.4F, -1));
    for (const int side : {0, 1}) {
        dress_street_front(town, house, house.plot.edge(side));
        add_dormers(town, house, {attic.edge(side).place.at(0, -0.2F, -0.5F), 4});
    }
}

/// Divides an edge into frontages of uneven width.
void build_terrace(Builder& town, const Edge& edge, const Neighbourhood& neighbourhood) {
    const int count = static_cast<int>(edge.length_m / mean_frontage_m + 0.6F);
    float left_m = -edge.length_m / 2;
    for (int house = 1; house <= count; ++house) {
        const float shift = house < count ? town.between(-0.2F, 0.2F) : 0;
        const float right_m = edge.length_m * ((static_cast<float>(house) + shift) / static_cast<float>(count) - 0.5F);
        const Plot plot{edge.place.at((left_m + right_m) / 2, 0, -house_depth_m / 2), right_m - left_m, house_depth_m};
        build_terraced_house(town, choose_house(town, plot, neighbourhood));
        left_m = right_m;
    }
}

}  // namespace

void build_terraces(Builder& town, const Plot& plot, const Neighbourhood& neighbourhood) {
    for (int side = 0; side < 4; ++side) {
        const Edge edge = plot.edge(side);
        build_terrace(town, {edge.place, edge.length_m - 2 * house_depth_m}, neighbourhood);

        const Place corner = edge.place.at((edge.length_m - house_depth_m) / 2, 0, -house_depth_m / 2);
        House house = choose_house(town, {corner, house_depth_m, house_depth_m}, neighbourhood);
        house.plot.depth_m = house_depth_m;  // A terrace adjoins its back.
        build_corner_house(town, house);
    }
}

}  // namespace cullis::scene::town
