#include "town/landmarks.hpp"

namespace cullis::scene::town {
namespace {

constexpr float tower_width_m = 10;
constexpr float tower_height_m = 40;

void add_opening(Builder& town, const Place& sill, float width_m, float height_m, Paint filling) {
    town.put(Model::arch, sill.at(0, -0.3F, 0).sized(width_m + 0.8F, height_m + 0.8F, 0.3F), Paint::trim);
    town.put(Model::arch, sill.sized(width_m, height_m, 0.4F), filling);
}

void add_cornice(Builder& town, const Plot& plot, float level_m) {
    town.put(Model::block, plot.grown(0.5F).raised(level_m - 0.35F).filled(0.7F), Paint::trim);
}

void add_spire(Builder& town, const Place& base, float width_m, float height_m) {
    town.put(Model::pyramid, base.sized(width_m, height_m, width_m), Paint::copper);
    town.put(Model::column, base.at(0, 0.95F * height_m, 0).sized(0.3F, 0.15F * height_m, 0.3F), Paint::gold);
}

void build_tower(Builder& town, const Place& place, uint32_t wall) {
    const Plot tower{place, tower_width_m, tower_width_m};
    town.put(Model::block, tower.filled(tower_height_m), wall);
    for (const float level_m : {10.0F, 22.0F, 30.5F, tower_height_m}) add_cornice(town, tower, level_m);
    for (int side = 0; side < 4; ++side) {
        const Place face = tower.edge(side).place;
        const Place corner = face.at(tower_width_m / 2 - 0.4F, 0, -0.4F);
        town.put(Model::block, corner.sized(1.4F, tower_height_m + 2, 1.4F), material_of(Paint::stone, 1));
        add_spire(town, corner.at(0, tower_height_m + 2, 0), 1.7F, 5);
        add_opening(town, face.at(0, 12.5F, 0), 2.4F, 7, Paint::glass);
        town.put(Model::clock, face.at(0, 26.2F, 0).sized(6));
        for (const float x_m : {-1.8F, 1.8F}) add_opening(town, face.at(x_m, 32.3F, 0), 1.9F, 5.6F, Paint::iron);
    }
    add_opening(town, tower.edge(0).place, 3.8F, 7, Paint::timber);
    add_spire(town, place.at(0, tower_height_m, 0), tower_width_m - 1.5F, 24);
}

/// A hall whose ridge runs along its depth, with tall windows and a buttress at each corner.
void build_hall(Builder& town, const Plot& hall, float eaves_m, uint32_t wall) {
    const float roof_height_m = 0.55F * hall.width_m;
    town.put(Model::block, hall.filled(eaves_m), wall);
    add_cornice(town, hall, eaves_m - 0.8F);
    town.put(Model::gable, hall.raised(eaves_m).filled(roof_height_m), wall);
    town.put(Model::roof, hall.grown(0.4F).raised(eaves_m).filled(roof_height_m), material_of(Paint::slate));
    for (int side = 0; side < 4; ++side) {
        const Edge edge = hall.edge(side);
        along(edge, 6.5F,
              [&](const Place& bay) { add_opening(town, bay.at(0, 4, 0), 2.2F, eaves_m - 7, Paint::glass); });
        town.put(Model::block, edge.place.at(edge.length_m / 2, 0, 0).sized(1.6F, eaves_m - 2, 1.6F),
                 material_of(Paint::stone, 1));
    }
}

}  // namespace

void build_church(Builder& town, const Place& place, uint32_t wall) {
    build_tower(town, place, wall);
    build_hall(town, {place.at(0, 0, -24), 21, 42}, 16, wall);
    build_hall(town, {place.at(0, 0, -30).turned(quarter_turn_rad), 14, 38}, 15, wall);
}

}  // namespace cullis::scene::town
