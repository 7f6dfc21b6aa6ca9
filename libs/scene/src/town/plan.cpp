#include "town/plan.hpp"

#include <format>
#include <string_view>

namespace cullis::scene::town {
namespace {

constexpr Street lane{Street::Kind::lane, 2.4F, 1.8F};
constexpr Street street{Street::Kind::street, 4.6F, 2.4F};
constexpr Street avenue{Street::Kind::avenue, 5.4F, 5.4F};

/// A street right across the town. Where it crosses them, the streets of the other direction are `sway_m` off their
/// positions. So streets bend at each crossing, yet every block is a parallelogram: an affine image of a rectangle.
struct Line {
    float position_m;
    float sway_m;
    Street street;
};

constexpr auto west_to_east = std::to_array<Line>({
    {-500, 24, street},
    {-428, 6, lane},
    {-352, -8, street},
    {-282, -14, lane},
    {-204, -20, avenue},
    {-130, -12, lane},
    {-58, 0, street},
    {0, 0, avenue},
    {58, 0, street},
    {134, -6, lane},
    {212, -22, street},
    {284, -30, avenue},
    {358, -24, lane},
    {430, -8, lane},
    {500, 10, street},
});

constexpr auto north_to_south = std::to_array<Line>({
    {-500, -20, street},
    {-432, -4, lane},
    {-360, 14, lane},
    {-290, 24, street},
    {-218, 18, lane},
    {-146, 2, avenue},
    {-74, -14, lane},
    {-4, -24, street},
    {60, -26, lane},
    {122, -16, lane},
    {174, -9, lane},
    {240, 0, street},
    {336, 0, street},
    {398, 0, lane},
    {466, 0, lane},
    {524, -6, street},
});

/// A letter a block: see `legend`. A dash widens the block on its left.
constexpr auto map = std::to_array<std::string_view>({
    "phhhhhhhhhhhhp",
    "hhhhhhhhhhphhh",
    "hhhchhhhhhhhhh",
    "hhhhhhhhhchhhh",
    "hphhhhhhhhhhhh",
    "hhhhhthhhhhhph",
    "hhhhhhp-thhhhh",
    "hhchhhthhhhhhh",
    "hhhhhhhhhhhchh",
    "~~~~~~~~~~~~~~",
    "hhhhhhhhhhhhhh",
    "hhhphhm-hhhhhh",
    "hhhhhhhhhphhhh",
    "hhhhhhhhhhhhhh",
    "phhhhhhhhhhhhp",
});
static_assert(map.size() + 1 == north_to_south.size() && map[0].size() + 1 == west_to_east.size());

struct Legend {
    Use use;
    std::string_view name;
};

Legend legend(char letter) {
    switch (letter) {
        case 't':
            return {Use::tall_houses, "tall houses"};
        case 'm':
            return {Use::market, "market"};
        case 'c':
            return {Use::church, "church"};
        case 'p':
            return {Use::park, "park"};
        case '~':
            return {Use::canal, "canal"};
        default:
            return {Use::houses, "houses"};
    }
}

Plot plot_between(const Line& west, const Line& east, const Line& north, const Line& south) {
    const float width_m = east.position_m - west.position_m;
    const float depth_m = south.position_m - north.position_m;
    Place centre = Place{}.at((west.position_m + east.position_m + north.sway_m + south.sway_m) / 2, 0,
                              (north.position_m + south.position_m + west.sway_m + east.sway_m) / 2);
    centre.matrix[0].z = (east.sway_m - west.sway_m) / width_m;
    centre.matrix[2].x = (south.sway_m - north.sway_m) / depth_m;
    return {centre, width_m, depth_m};
}

Plot inset(const Plot& plot, const std::array<Street, 4>& streets, float Street::* margin_m) {
    const auto& [south, east, north, west] = streets;
    return {plot.centre.at((west.*margin_m - east.*margin_m) / 2, 0, (north.*margin_m - south.*margin_m) / 2),
            plot.width_m - west.*margin_m - east.*margin_m, plot.depth_m - north.*margin_m - south.*margin_m};
}

}  // namespace

Plot Block::within_kerbs() const {
    return inset(plot, streets, &Street::roadway_m);
}

Plot Block::within_pavements() const {
    return inset(within_kerbs(), streets, &Street::pavement_m).raised(pavement_level_m);
}

std::vector<Block> make_plan() {
    std::vector<Block> blocks;
    for (size_t row = 0; row < map.size(); ++row) {
        for (size_t column = 0; column < map[row].size(); ++column) {
            if (map[row][column] == '-') continue;
            const size_t columns = map[row].substr(column + 1).starts_with('-') ? 2 : 1;
            const Line& west = west_to_east[column];
            const Line& east = west_to_east[column + columns];
            const Line& north = north_to_south[row];
            const Line& south = north_to_south[row + 1];
            const auto [use, name] = legend(map[row][column]);
            blocks.push_back({.name = std::format("{} {}{}", name, static_cast<char>('A' + column), row + 1),
                              .use = use,
                              .plot = plot_between(west, east, north, south),
                              .streets = {south.street, east.street, north.street, west.street}});
        }
    }
    return blocks;
}

}  // namespace cullis::scene::town
