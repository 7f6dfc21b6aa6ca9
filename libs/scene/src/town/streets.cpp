#include "town/streets.hpp"

#include "town/props.hpp"

namespace cullis::scene::town {
namespace {

constexpr float kerb_width_m = 0.3F;
constexpr float junction_clearance_m = 7;
constexpr float marking_height_m = 0.03F;
constexpr float lamp_spacing_m = 21;
constexpr float tree_spacing_m = 13;
constexpr float parking_space_m = 5.4F;
constexpr float headway_m = 14;

/// Fills the ground under a plot, from the level of the country.
void lay_ground(Builder& town, const Plot& plot, float level_m, uint32_t material) {
    town.put(Model::block, plot.raised(country_level_m).filled(level_m - country_level_m), material);
}

/// The line parallel to a kerb, `out_m` towards the roadway, that stops short of the junctions.
Edge beside(const Edge& kerb, float out_m, float level_m) {
    return {kerb.place.at(0, level_m, out_m), kerb.length_m - 2 * junction_clearance_m};
}

void paint_markings(Builder& town, const Edge& kerb, const Street& street, bool owns_centre_line) {
    const Place crossing = kerb.place.at(0, 0, street.roadway_m / 2);
    for (const float end : {-1.0F, 1.0F}) {
        const Edge stripes{crossing.at(end * (kerb.length_m / 2 - 2.5F), 0, 0).turned(quarter_turn_rad),
                           street.roadway_m};
        along(stripes, 1.1F, [&](const Place& stripe) {
            town.put(Model::block, stripe.sized(0.5F, marking_height_m, 3), material_of(Paint::paving, 2));
        });
    }
    if (!owns_centre_line) return;
    along(beside(kerb, street.roadway_m, 0), 6, [&](const Place& dash) {
        town.put(Model::block, dash.sized(2.6F, marking_height_m, 0.14F), material_of(Paint::paving, 2));
    });
}

/// Traffic keeps to the right.
void add_traffic(Builder& town, const Edge& kerb, float out_m, float spacing_m, float share) {
    along(beside(kerb, out_m, 0), spacing_m, [&](const Place& space) {
        if (town.chance(share)) add_car(town, space.turned(2 * quarter_turn_rad));
    });
}

void plant_row(Builder& town, const Edge& row) {
    along(row, tree_spacing_m, [&](const Place& place) {
        town.put(Model::block, place.sized(1.5F, 0.06F, 1.5F), Paint::lawn);
        plant_tree(town, place, town.between(6.5F, 8.5F));
        if (town.chance(0.5F)) town.put(Model::bench, place.at(3, 0, 0));
    });
}

void furnish_pavement(Builder& town, const Edge& kerb, const Street& street) {
    along({kerb.place.at(0, pavement_level_m, -0.5F), kerb.length_m}, lamp_spacing_m,
          [&](const Place& place) { town.put(Model::lamp, place); });
    const bool busy = street.kind == Street::Kind::avenue;
    if (busy) plant_row(town, beside(kerb, -1.4F, pavement_level_m));
    const Plot walk{kerb.place.at(0, pavement_level_m, -0.65F * street.pavement_m), kerb.length_m - 2,
                    0.4F * street.pavement_m};
    add_people(town, walk, busy ? 14 : 3);
}

void lay_side(Builder& town, const Edge& kerb, const Street& street, bool owns_centre_line) {
    furnish_pavement(town, kerb, street);
    if (street.kind == Street::Kind::lane) {
        const Plot roadway{kerb.place.at(0, 0, street.roadway_m / 2), kerb.length_m, street.roadway_m};
        town.put(Model::block, roadway.filled(marking_height_m), Paint::cobbles);
        return;
    }
    paint_markings(town, kerb, street, owns_centre_line);
    add_traffic(town, kerb, 1.05F, parking_space_m, street.kind == Street::Kind::avenue ? 0.3F : 0.55F);
    add_traffic(town, kerb, street.roadway_m - 1.5F, headway_m, 0.2F);
}

/// Covers the block's quarter of a junction of two lanes, at the end of a kerb.
void cobble_junction(Builder& town, const Edge& kerb, float roadway_m) {
    const Place corner = kerb.place.at((kerb.length_m + roadway_m) / 2, 0, roadway_m / 2);
    town.put(Model::block, corner.sized(roadway_m, marking_height_m, roadway_m), Paint::cobbles);
}

/// The hull is an arch laid flat.
void moor_boat(Builder& town, const Place& mooring) {
    const Place deck = mooring.at(0, 0.35F, 0).turned(quarter_turn_rad).tilted(quarter_turn_rad);
    town.put(Model::arch, deck.at(0, -5, 0).sized(2.8F, 10, 0.9F), Paint::joinery);
    town.put(Model::block, mooring.at(-1, 0.8F, 0).sized(5, 0.9F, 1.9F), Paint::trim);
}

void lay_quay(Builder& town, const Edge& kerb, const Street& street, float width_m) {
    const Plot roadway{kerb.place.at(0, 0, street.roadway_m / 2), kerb.length_m, street.roadway_m};
    lay_ground(town, roadway, 0, material_of(Paint::cobbles));
    lay_ground(town, {kerb.place.at(0, 0, -width_m / 2), kerb.length_m, width_m}, pavement_level_m,
               material_of(Paint::stone, 1));
    furnish_pavement(town, kerb, street);
    plant_row(town, beside(kerb, 1.5F - width_m, pavement_level_m));

    along(beside(kerb, -width_m - 2, water_level_m), 14, [&](const Place& mooring) {
        if (!town.chance(0.5F)) moor_boat(town, mooring);
    });
}

/// `centre_line` is that of the street, whose half on this block the bridge carries.
void lay_half_bridge(Builder& town, const Edge& centre_line, const Street& street, float span_m) {
    const Plot roadway{centre_line.place.at(0, 0, -street.roadway_m / 2), centre_line.length_m, street.roadway_m};
    lay_ground(town, roadway, 0, material_of(Paint::asphalt));
    const Plot pavement{roadway.edge(2).place.at(0, 0, street.pavement_m / 2), span_m, street.pavement_m};
    lay_ground(town, pavement, pavement_level_m, material_of(Paint::paving));

    const Edge face = pavement.raised(water_level_m).edge(0);
    town.put(Model::block, face.place.sized(span_m, 2.8F, 0.5F), Paint::stone);
    along(face, 6, [&](const Place& bay) { town.put(Model::arch, bay.sized(4.6F, 1.6F, 0.6F), Paint::glass); });
}

}  // namespace

void lay_streets(Builder& town, const Block& block) {
    const Plot kerbs = block.within_kerbs();
    lay_ground(town, block.plot, 0, material_of(Paint::asphalt));
    town.put(Model::block, kerbs.filled(pavement_level_m - 0.02F), material_of(Paint::paving, 2));
    town.put(Model::block, kerbs.grown(-kerb_width_m).filled(pavement_level_m), material_of(Paint::paving));
    for (int side = 0; side < 4; ++side) {
        const Street& street = block.streets[side];
        lay_side(town, kerbs.edge(side), street, side < 2);
        if (street.kind == Street::Kind::lane && block.streets[(side + 1) % 4].kind == Street::Kind::lane) {
            cobble_junction(town, kerbs.edge(side), street.roadway_m);
        }
    }
}

void lay_canal(Builder& town, const Block& block) {
    constexpr float quay_width_m = 6;
    const Plot kerbs = block.within_kerbs();
    lay_ground(town, kerbs, water_level_m, material_of(Paint::water));
    for (const int side : {0, 2}) lay_quay(town, kerbs.edge(side), block.streets[side], quay_width_m);
    for (const int side : {1, 3}) {
        lay_half_bridge(town, block.plot.edge(side), block.streets[side], kerbs.depth_m - 2 * quay_width_m);
    }
}

}  // namespace cullis::scene::town
