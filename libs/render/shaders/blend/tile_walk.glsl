// Shows every lane of a workgroup each blended triangle that may touch its tile, in no fixed order, by calling the
// includer's `meet`. Nothing is listed but in shared memory, a batch at a time, so there is nothing to overflow.
//
// The whole workgroup calls each function that has a barrier.
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "batch.glsl"

void meet(TileTriangle triangle);
/// The ranks of depth that the lane still has a use for. It need not meet triangles outside them.
uvec2 wanted_ranks();

shared uint shared_count;

void reset_count() {
    barrier();
    if (gl_LocalInvocationIndex == 0) shared_count = 0;
    barrier();
}

bool any_in_tile(bool own) {
    reset_count();
    if (own) atomicOr(shared_count, 1);
    barrier();
    return shared_count != 0;
}

shared uint dealt[tile_lanes];

/// Takes set bits out of the lanes' words, and deals each, as `first_item` plus its place, to `lanes_each` lanes. A
/// lane that is left over gets `none`. Tells whether any bits remain.
bool deal(inout uint bits, uint first_item, const uint lanes_each, out uint item) {
    const uint room = tile_lanes / lanes_each;
    reset_count();
    uint place = bits == 0 ? room : atomicAdd(shared_count, bitCount(bits));
    for (; bits != 0 && place < room; bits &= bits - 1) dealt[place++] = first_item + findLSB(bits);
    barrier();
    uint own = gl_LocalInvocationIndex / lanes_each;
    item = own < shared_count ? dealt[own] : none;
    return shared_count > room;
}

/// Around every lane's wanted ranks.
shared uvec2 tile_ranks;

/// A lane's item is a record's place in the bin, above the bits of a triangle. Tells whether it has a further piece.
bool add_to_batch(uint item, uint piece) {
    uint index = within_meshlet(item);
    Drawing drawing = blended_drawing(item >> triangle_bits);
    Pieces pieces = pieces_of(drawing, index);
    ScreenTriangle triangle;
    TileTriangle entered;
    uvec2 lines;
    if (piece < pieces.count && set_up(drawing, index, pieces, piece, triangle) &&
        enter_tile(triangle, entered, lines) && overlap(ranks_of(entered.plane), tile_ranks)) {
        put_in_batch(entered, lines);
    }
    return piece + 1 < pieces.count;
}

void meet_batch() {
    [[dont_unroll]] for (uint word = 0; word < batch_words; ++word) {
        for (uint bits = own_triangles(word); bits != 0; bits &= bits - 1) {
            TileTriangle triangle = batch[32 * word + findLSB(bits)].triangle;
            if (overlap(ranks_of(triangle.plane), wanted_ranks())) meet(triangle);
        }
    }
}

void walk_triangles(uint item) {
    // Each piece is set up from the start, which is rare, and keeps the triangle's registers free while lanes meet.
    uint piece = 0;
    bool has_more;
    do {
        clear_batch();
        reset_count();
        if (item != none && !add_to_batch(item, piece++)) item = none;
        if (item != none) atomicOr(shared_count, 1);
        barrier();
        has_more = shared_count != 0;
        meet_batch();
        barrier();
    } while (has_more);
}

void find_tile_ranks() {
    if (gl_LocalInvocationIndex == 0) tile_ranks = uvec2(none, 0);
    barrier();
    uvec2 wanted = wanted_ranks();
    wanted = uvec2(subgroupMin(wanted.x), subgroupMax(wanted.y));
    if (subgroupElect()) {
        atomicMin(tile_ranks.x, wanted.x);
        atomicMax(tile_ranks.y, wanted.y);
    }
    barrier();
}

/// Each lane of a record's takes one word of its mask.
void walk_records(uint record) {
    uint word = record * mask_words + gl_LocalInvocationIndex % mask_words;
    uint triangles = record == none ? 0 : frame.blending.triangle_masks.at[word];
    uvec2 ranks = record == none ? uvec2(0) : frame.blending.ranks.at[record];
    bool has_more;
    do {
        find_tile_ranks();
        if (!overlap(ranks, tile_ranks)) triangles = 0;
        uint item;
        has_more = deal(triangles, 32 * word, 1, item);
        walk_triangles(item);
    } while (has_more);
}

/// Where a lane is among its words of the strips, which are `tile_lanes` apart.
struct Words {
    uint word;
    /// Those of that word that may touch the tile, and are not yet dealt.
    uint records;
};

/// Passes over empty words. It has no records only if the lane has none left.
Words words_from(uint word) {
    uvec2 strips = gl_WorkGroupID.xy / frame.blending.tiles_per_strip + uvec2(0, frame.blending.strip_counts.x);
    for (uint count = blended_records().count; 32 * word < count; word += tile_lanes) {
        uint records = strip_word(strips.x, word) & strip_word(strips.y, word);
        if (records != 0) return Words(word, records);
    }
    return Words(word, 0);
}

void walk_tile(Words first) {
    // A lane goes on to its next word as soon as it has dealt the last, so sparse words still fill the batches.
    Words own = first;
    do {
        uint record;
        deal(own.records, 32 * own.word, mask_words, record);
        walk_records(record);
        if (own.records == 0) own = words_from(own.word + tile_lanes);
    } while (any_in_tile(own.records != 0));
}
