// Lists the instances that have only a few meshlets straight from the pass over slots, in an unordered list. Testing
// their meshlets one by one would cost more than it saved, and a city of small props then has no tasks at all.
#include "bins.glsl"
#include "tallies.glsl"

const uint most_meshlets_listed_whole = 3;

/// A lane's instance, if it can be listed whole. If not, it has no items.
struct Whole {
    Items items;
    uint first_meshlet;
    uvec4 materials;
    uvec4 triangles;
};

const Whole not_whole = Whole(Items(none, 0), 0, uvec4(0), uvec4(0));

/// `numbers` are its first placed meshlet and the one after its last.
Whole as_whole(uvec2 numbers, uint first_meshlet, uint material) {
    uint count = numbers.y - numbers.x;
    if (is_ordered || count > most_meshlets_listed_whole || numbers.y > setup.placed_meshlet_limit) return not_whole;

    Whole whole = Whole(Items(none, count), first_meshlet, uvec4(material), uvec4(0));
    [[unroll]] for (uint i = 0; i < most_meshlets_listed_whole; ++i) {
        uint meshlet = first_meshlet + min(i, count - 1);
        if (material == none) whole.materials[i] = setup.meshlets.at[meshlet].material;
        whole.triangles[i] = triangle_count(setup.meshlets.at[meshlet]);
        uint bin = bin_of(whole.materials[i]);
        if (i > 0 && bin != whole.items.bin) return not_whole;
        whole.items.bin = bin;
    }
    return occludes(whole.items.bin) ? whole : not_whole;
}

/// The whole workgroup calls it.
void list_whole(uint slot, Whole whole) {
    Range place = place_items(whole.items);
    uint triangles = 0;
    [[unroll]] for (uint i = 0; i < most_meshlets_listed_whole; ++i) {
        if (i >= place.count) continue;
        uint meshlet = whole.first_meshlet + i;
        setup.list.at[place.first + i] =
            Record(slot, meshlet, whole.materials[i], setup.meshlets.at[meshlet].first_vertex);
        triangles += whole.triangles[i];
    }
    if (place.count < whole.items.count) tally_overflowed(slot);
    tally_drawn(triangles > 0, triangles);
}
