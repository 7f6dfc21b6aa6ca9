#include "town/props.hpp"

namespace cullis::scene::town {

void plant_tree(Builder& town, const Place& place, float height_m) {
    const Place tree = town.any_heading(place).sized(height_m);
    const float spread = town.between(0.55F, 0.75F);
    town.put(Model::column, tree.sized(0.04F, 0.5F, 0.04F), Paint::timber);
    town.put(Model::crown, tree.at(0, 0.3F, 0).sized(spread, 0.7F, spread), Paint::foliage);
}

void plant_bush(Builder& town, const Place& place, float height_m, Paint paint) {
    town.put(Model::crown, town.any_heading(place).sized(height_m).at(0, -0.2F, 0).sized(1.3F, 1.2F, 1.3F), paint);
}

void add_person(Builder& town, const Place& place) {
    const float stature = town.between(0.88F, 1.06F);
    const Place person = town.any_heading(place).sized(stature);
    town.put(Model::figure, person);
    town.put(Model::coat, person, Paint::cloth);
}

void add_people(Builder& town, const Plot& plot, int count) {
    for (int person = 0; person < count; ++person) add_person(town, town.anywhere(plot));
}

void add_car(Builder& town, const Place& place) {
    const float length = town.between(0.88F, 1.08F);
    const float height = town.between(0.96F, 1.14F);
    town.put(Model::car_body, place.sized(length, height, 1), Paint::lacquer);
    town.put(Model::car_fittings, place.sized(length, height, 1));
}

void hang_awning(Builder& town, const Edge& edge, float reach_m) {
    constexpr float drop_m = 0.85F;
    constexpr float stripe_m = 0.45F;
    town.put(Model::awning, edge.place.sized(edge.length_m, drop_m, reach_m), Paint::canvas);
    if (town.chance(0.5F)) return;
    along(edge, 2 * stripe_m, [&](const Place& stripe) {
        town.put(Model::awning, stripe.at(0, -0.02F, 0).sized(stripe_m, drop_m + 0.04F, reach_m + 0.04F), Paint::trim);
    });
}

void add_stall(Builder& town, const Place& place) {
    const Plot stall{place, 3.4F, 2.2F};
    town.put(Model::block, stall.grown(-0.3F).filled(0.85F), Paint::timber);
    town.put(Model::roof, stall.raised(2.3F).filled(0.9F), Paint::canvas);
    for (int side = 0; side < 4; ++side) {
        const Edge edge = stall.grown(-0.1F).edge(side);
        town.put(Model::column, edge.place.at(edge.length_m / 2, 0, 0).sized(0.08F, 2.4F, 0.08F), Paint::trim);
    }
    along({place.at(0, 0.85F, 0), 2.6F}, 0.65F,
          [&](const Place& heap) { plant_bush(town, heap, 0.4F, Paint::blossom); });
}

void add_fountain(Builder& town, const Place& place) {
    const auto tier = [&](float base_m, float diameter_m, float height_m, Paint paint) {
        town.put(Model::column, place.at(0, base_m, 0).sized(diameter_m, height_m, diameter_m), paint);
    };
    tier(0, 9, 0.7F, Paint::stone);
    tier(0.7F, 7.4F, 0.04F, Paint::water);
    tier(0.7F, 1.3F, 1.6F, Paint::stone);
    tier(2.3F, 3.6F, 0.3F, Paint::stone);
    tier(2.6F, 0.7F, 2.4F, Paint::stone);
    town.put(Model::coat, place.at(0, 5, 0).sized(1.4F), Paint::copper);
    town.put(Model::figure, place.at(0, 5, 0).sized(1.4F), Paint::copper);
}

}  // namespace cullis::scene::town
