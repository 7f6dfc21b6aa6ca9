#include "town/town.hpp"

#include "town/blocks.hpp"
#include "town/country.hpp"
#include "town/flight.hpp"
#include "town/night.hpp"

namespace cullis::scene::town {

Scene make_town() {
    constexpr size_t most_instances = 260'000;  // With the birds.
    Scene scene{.materials = make_materials(), .meshes = make_meshes(), .nodes = {{.name = "town"}}};
    scene.instances.reserve(most_instances);

    Builder town(scene);
    const std::vector<Block> blocks = make_plan();
    for (const Block& block : blocks) build_block(town, block);
    lay_country(town, blocks);
    add_flight(scene);
    return scene;
}

Scene make_town_at_night() {
    Scene scene = make_town();
    bring_night(scene);
    return scene;
}

}  // namespace cullis::scene::town
